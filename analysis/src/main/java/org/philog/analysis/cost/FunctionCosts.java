package org.philog.analysis.cost;

import org.philog.analysis.targets.Cost;
import org.philog.analysis.targets.Target;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Instruction;

/** A function's size and work as it is, block by block. Measured once, for all its candidates. */
final class FunctionCosts {
  final Body body;
  final long instructions;
  final long size;

  /** The calls that stay calls. */
  final long calls;

  /** By {@link Block#index}, for one run of the block. */
  final long[] blockSize;

  final long[] blockWork;

  /** How many blocks the estimates for this function have walked so far. */
  long blocksWalked;

  FunctionCosts(Body body, Target target) {
    this.body = body;
    blockSize = new long[body.blockCount()];
    blockWork = new long[body.blockCount()];
    long count = 0;
    long total = 0;
    long realCalls = 0;
    for (Block block : body.function.blocks()) {
      for (Instruction instruction : block) {
        if (!body.isWeightless(instruction)) {
          Cost cost = target.cost(instruction);
          count++;
          total += cost.size();
          blockSize[block.index()] += cost.size();
          blockWork[block.index()] += cost.sizeLatency();
          realCalls += instruction instanceof Call call && call.intrinsicName().isEmpty() ? 1 : 0;
        }
      }
    }
    instructions = count;
    size = total;
    calls = realCalls;
  }
}
