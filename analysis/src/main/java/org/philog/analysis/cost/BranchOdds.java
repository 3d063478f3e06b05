package org.philog.analysis.cost;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;

/**
 * How likely each way out of each block of a function is: by its weights if it has any, and else by
 * guesses after Ball and Larus, "Branch Prediction for Free" (PLDI 1993).
 */
final class BranchOdds {
  private static final double RARE = 0.001;

  /** The odds that a value equals a given constant, or is below zero. */
  private static final double SPECIAL_VALUE = 0.6;

  private final Body body;
  private final int padding;
  private final boolean profiled;
  private final double[] @Nullable [] probabilities;
  private final BitSet rare = new BitSet();

  /** {@code padding} is what the compiler added to each count to make a weight of it. */
  BranchOdds(Body body, int padding) {
    this.body = body;
    this.padding = padding;
    profiled = Profile.entryCount(body.function) >= 0;
    probabilities = new double[body.blockCount()][];
    List<Block> order = body.order();
    for (int place = order.size() - 1; place >= 0; place--) {
      rare.set(order.get(place).index(), isDoomed(order.get(place)));
    }
  }

  /**
   * Clang's own instrumentation adds one to each count, and LLVM's does not. A function's first
   * branch tells which made a profile, since its counts add up to the entry count.
   *
   * @return 1 if this function's weights are padded, -1 if they are not, and 0 if it does not show
   */
  static int paddingVote(Body body) {
    long entries = Profile.entryCount(body.function);
    Block block = body.function.entry();
    while (block.successors().size() == 1 && !body.isHeader(block)) {
      block = block.successors().get(0);
    }
    double[] weights = entries > 0 ? Profile.weights(block) : null;
    double sum = 0;
    int ways = 0;
    for (int i = 0; weights != null && i < weights.length; i++) {
      if (!body.isHeader(block) || body.loop(block.successors().get(i)) == null) {
        sum += weights[i];
        ways++;
      }
    }
    return ways == 0 ? 0 : sum == entries ? -1 : sum == entries + ways ? 1 : 0;
  }

  /** For each successor in order. They add up to 1. */
  double[] probabilities(Block block) {
    double[] known = probabilities[block.index()];
    if (known == null) {
      known = odds(block);
      double sum = sum(known);
      for (int i = 0; i < known.length; i++) {
        known[i] /= sum;
      }
      probabilities[block.index()] = known;
    }
    return known;
  }

  /** How often a profile saw the block's branch run; 0 if it does not say. */
  double count(Block block) {
    double[] counts = counts(block);
    return counts == null ? 0 : sum(counts);
  }

  double @Nullable [] counts(Block block) {
    double[] counts = profiled && !Profile.isExpectation(block) ? Profile.weights(block) : null;
    for (int i = 0; counts != null && i < counts.length; i++) {
      counts[i] = Math.max(0, counts[i] - padding);
    }
    return counts;
  }

  private double[] odds(Block block) {
    double[] odds = count(block) > 0 ? counts(block) : Profile.weights(block);
    if (odds != null && sum(odds) > 0) {
      return odds;
    }
    List<Block> targets = block.successors();
    odds = new double[targets.size()];
    // Clang gives a computed goto no weights, but the first branch after each label has them.
    if (profiled && block.terminator().opcode() == Opcode.INDIRECTBR) {
      for (int i = 0; i < odds.length; i++) {
        odds[i] = count(firstBranch(targets.get(i)));
      }
      if (sum(odds) > 0) {
        return odds;
      }
    }
    Arrays.fill(odds, 1);
    boolean exiting = false;
    for (int i = 0; i < odds.length; i++) {
      Block target = targets.get(i);
      odds[i] = rare.get(target.index()) ? RARE : 1;
      for (Loop left = body.loop(block);
          left != null && !left.contains(body.loop(target));
          left = left.parent()) {
        odds[i] = Math.max(1 / Frequencies.MOST, odds[i] / Math.max(RARE, body.trips(left) - 1));
        exiting = true;
      }
    }
    if (block.terminator() instanceof Branch branch && branch.isConditional()) {
      double expected = expectation(branch);
      odds[0] *= expected != 1 || exiting ? expected : comparison(branch);
    }
    return odds;
  }

  private Block firstBranch(Block from) {
    Block block = from;
    while (block.successors().size() == 1
        && block.successors().get(0).predecessors().size() == 1
        && body.isForward(block, block.successors().get(0))) {
      block = block.successors().get(0);
    }
    return block;
  }

  /** The odds that the condition holds, by an {@code llvm.expect} that is not yet lowered. */
  private static double expectation(Branch branch) {
    if (branch.condition() instanceof Compare compare
        && compare.left() instanceof Call call
        && call.isIntrinsic("llvm.expect")
        && compare.right() instanceof IntConstant constant
        && (compare.predicate() == Predicate.EQ || compare.predicate() == Predicate.NE)) {
      boolean holds = constant.equals(call.argument(1)) == (compare.predicate() == Predicate.EQ);
      return holds ? 1 / RARE : RARE;
    }
    return 1;
  }

  private static double comparison(Branch branch) {
    if (!(branch.condition() instanceof Compare compare)
        || !(compare.right() instanceof Constant constant)) {
      return 1;
    }
    boolean zero = constant instanceof IntConstant number && number.isZero();
    boolean minusOne = constant instanceof IntConstant number && number.isAllOnes();
    return switch (compare.predicate()) {
      case EQ -> SPECIAL_VALUE;
      case NE -> 1 / SPECIAL_VALUE;
      case SLT -> zero ? SPECIAL_VALUE : 1;
      case SGT -> zero || minusOne ? 1 / SPECIAL_VALUE : 1;
      default -> 1;
    };
  }

  /** Whether the block handles an exception, or can only go on to a cold call or a dead end. */
  private boolean isDoomed(Block block) {
    List<Block> targets = block.successors();
    boolean doomed = !targets.isEmpty() || block.terminator().opcode() == Opcode.UNREACHABLE;
    for (Block target : targets) {
      doomed &= rare.get(target.index());
    }
    for (Instruction at = block.first(); at != null && !doomed; at = at.next()) {
      doomed = at instanceof Call call && call.hasAttribute("cold");
    }
    return doomed || block.isExceptionPad();
  }

  private static double sum(double[] numbers) {
    double sum = 0;
    for (double number : numbers) {
      sum += number;
    }
    return sum;
  }
}
