package org.philog.analysis.cost;

import java.util.List;
import org.philog.ir.Block;
import org.philog.ir.Opcode;

/**
 * Guesses how often blocks run in one call, without a profile. A loop runs ten iterations, a branch
 * goes each way equally often, and a way that ends in {@code unreachable} or handles an exception
 * is rare. What enters a loop is shared among its exits, so the code after it runs as often as the
 * code before.
 */
final class Frequencies {
  static final int ITERATIONS = 10;

  /** Keeps deep nests and long chains of calls finite. */
  static final double MOST = 1e12;

  private static final double RARE = 0.001;

  private Frequencies() {}

  /** By {@link Block#index}. Only the edges that {@code folding} leaves are taken. */
  static double[] of(Body body, Folding folding) {
    double[] exits = new double[body.blockCount()];
    for (Block block : body.order()) {
      for (Block next : folding.successors(block)) {
        int left = body.loopLeft(block, next);
        if (left >= 0 && body.isForward(block, next)) {
          exits[left] += weight(next);
        }
      }
    }
    double[] frequency = new double[body.blockCount()];
    double[] entering = new double[body.blockCount()];
    entering[body.function.entry().index()] = 1;
    for (Block block : body.order()) {
      double runs =
          Math.min(MOST, entering[block.index()] * (body.isHeader(block) ? ITERATIONS : 1));
      frequency[block.index()] = runs;
      List<Block> successors = folding.successors(block);
      double staying = 0;
      for (Block next : successors) {
        staying += body.loopLeft(block, next) < 0 ? weight(next) : 0;
      }
      for (Block next : successors) {
        if (body.isForward(block, next)) {
          int left = body.loopLeft(block, next);
          double share = left < 0 ? runs / staying : entering[left] / exits[left];
          entering[next.index()] += share * weight(next);
        }
      }
    }
    return frequency;
  }

  private static double weight(Block target) {
    boolean rare = target.terminator().opcode() == Opcode.UNREACHABLE || target.isExceptionPad();
    return rare ? RARE : 1;
  }
}
