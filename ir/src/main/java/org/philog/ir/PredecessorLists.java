package org.philog.ir;

import java.util.List;

/** The predecessors of a function's blocks, once for each edge, made without use lists. */
public final class PredecessorLists {
  private final int[] starts;
  private final Block[] predecessors;

  /** The lists are good until the function's blocks or edges change. */
  public PredecessorLists(Function function) {
    List<Block> blocks = function.blocks();
    starts = new int[blocks.size() + 2];
    for (Block block : blocks) {
      for (Value operand : terminatorOperands(block)) {
        if (operand instanceof Block target && target.placed && target.function() == function) {
          starts[target.index + 2]++;
        }
      }
    }
    for (int i = 2; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    predecessors = new Block[starts[starts.length - 1]];
    for (Block block : blocks) {
      for (Value operand : terminatorOperands(block)) {
        if (operand instanceof Block target && target.placed && target.function() == function) {
          predecessors[starts[target.index + 1]++] = block;
        }
      }
    }
  }

  private static Value[] terminatorOperands(Block block) {
    Instruction last = block.last();
    return last == null ? User.NO_OPERANDS : last.operands;
  }

  public int count(Block block) {
    return starts[block.index + 1] - starts[block.index];
  }

  /** Predecessors are in the order of the text. */
  public Block get(Block block, int index) {
    return predecessors[starts[block.index] + index];
  }
}
