package org.philog.analysis.cost;

import java.util.List;
import org.philog.analysis.targets.Target;
import org.philog.ir.Function;

/** A rough model of LLVM's inliner at {@code -O2}, in its customary units: 5 for an instruction. */
final class LlvmInliner {
  static final int PER_INSTRUCTION = 5;
  private static final int PER_CALL = 25;
  private static final int THRESHOLD = 225;

  /** Added where a call is indirect, since inlining also saves the jump through a register. */
  private static final int INDIRECT_BONUS = 100;

  private static final int HINTED_THRESHOLD = 325;
  private static final int HOT_THRESHOLD = 3000;
  private static final int SMALL_THRESHOLD = 50;
  private static final int COLD_THRESHOLD = 45;
  private static final int SMALLEST_THRESHOLD = 5;

  /** For the only call of a local function. */
  private static final int LAST_CALL_BONUS = 15_000;

  /** A call is cold if it runs in a smaller share of its caller's calls. */
  private static final double COLD_SHARE = 0.02;

  /** An estimate of LLVM's cost can be wrong by this share of the threshold. */
  private static final double DOUBT = 0.4;

  private LlvmInliner() {}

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

  /** The chance that LLVM takes a call whose callee's own calls it has been through. */
  static double chance(InlineSite site) {
    return chance(site, site.weight());
  }

  /** The same, if it comes to the call first. */
  static double earlyChance(InlineSite site) {
    return chance(site, site.callee.remainder(site.binding).own);
  }

  private static double chance(InlineSite site, Weight body) {
    Function callee = site.callee.function;
    if (site.call.attributes().has("noinline")
        || !isPossible(site.caller.function, callee, site.caller.costs.target)) {
      return 0;
    } else if (site.call.hasAttribute("alwaysinline")) {
      return 1;
    } else if (callsItself(site.callee) || (site.isInRecursion() && site.hasLargeFrame())) {
      return 0;
    }
    boolean last = site.siblings() == 1 && takesLastCall(site.callee);
    long cost = cost(callee, Math.round(body.size()), Math.round(body.calls()));
    double threshold = threshold(site) + (last ? LAST_CALL_BONUS : 0);
    return Math.max(0, Math.min(1, 0.5 + (threshold - cost - 1) / (2 * DOUBT * threshold)));
  }

  /** Whether the function's only call gets the bonus for removing it. */
  static boolean takesLastCall(InlineNode callee) {
    return callee.removable && callee.function.linkage().isLocal();
  }

  private static boolean callsItself(InlineNode node) {
    for (InlineSite inner : node.recursive ? node.calls.values() : List.<InlineSite>of()) {
      if (inner.callee == node) {
        return true;
      }
    }
    return false;
  }

  private static double threshold(InlineSite site) {
    Function caller = site.caller.function;
    if (caller.attributes().has("minsize")) {
      return SMALLEST_THRESHOLD;
    }
    double share = site.caller.costs.frequency(site.call.block());
    long entries = Profile.entryCount(caller);
    if (entries * share >= Profile.hotCount(caller.module())) {
      return HOT_THRESHOLD;
    } else if ((entries < 0 ? share < COLD_SHARE : entries * share < 1)
        || site.call.hasAttribute("cold")) {
      return COLD_THRESHOLD;
    }
    int usual = caller.attributes().has("optsize") ? SMALL_THRESHOLD : THRESHOLD;
    double threshold = site.call.hasAttribute("inlinehint") ? HINTED_THRESHOLD : usual;
    return site.callee.remainder(site.binding).branches() ? threshold : 1.5 * threshold;
  }

  private static long cost(FunctionCosts callee, long size) {
    return cost(callee.body.function, size, callee.calls);
  }

  private static long cost(Function callee, long size, long calls) {
    long site = PER_INSTRUCTION * (callee.arguments().size() + 1L) + PER_CALL;
    return PER_INSTRUCTION * size + PER_CALL * calls - site;
  }
}
