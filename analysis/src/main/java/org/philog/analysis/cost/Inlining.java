package org.philog.analysis.cost;

import org.philog.analysis.targets.Target;
import org.philog.ir.Function;

/** A rough model of an inliner, in its customary units: 5 for an instruction. */
final class Inlining {
  static final int PER_INSTRUCTION = 5;
  private static final int PER_CALL = 25;
  private static final int THRESHOLD = 225;

  /** Added where a call is indirect, since inlining also saves the jump through a register. */
  private static final int INDIRECT_BONUS = 100;

  private Inlining() {}

  /** Whether an inliner could take the callee into the caller at all. */
  static boolean isPossible(Function caller, Function callee, Target target) {
    return !callee.isDeclaration()
        && !callee.isInterposable()
        && !callee.equals(caller)
        && !callee.functionType().isVariadic()
        && !callee.attributes().has("noinline")
        && target.areInlineCompatible(caller, callee);
  }

  /** How far a possible inlining of a once indirect call stays below the threshold. */
  static long gain(FunctionCosts callee) {
    long threshold = THRESHOLD + INDIRECT_BONUS;
    if (callee.body.function.attributes().has("alwaysinline")) {
      return threshold;
    }
    return Math.max(0, threshold - Math.max(0, cost(callee, callee.size)));
  }

  /** Whether an inliner would take the function, if it had this size. */
  static boolean isLikely(FunctionCosts callee, long size) {
    Function function = callee.body.function;
    return function.attributes().has("alwaysinline")
        || (!function.attributes().has("noinline") && cost(callee, size) <= THRESHOLD);
  }

  private static long cost(FunctionCosts callee, long size) {
    long site = PER_INSTRUCTION * (callee.body.function.arguments().size() + 1L) + PER_CALL;
    return PER_INSTRUCTION * size + PER_CALL * callee.calls - site;
  }
}
