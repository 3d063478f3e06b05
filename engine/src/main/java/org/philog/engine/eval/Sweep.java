package org.philog.engine.eval;

import org.philog.engine.compile.CompiledPlan;
import org.philog.engine.plan.Step;
import org.philog.engine.table.Table;
import org.philog.engine.table.View;

/**
 * Evaluates a rule as a data-flow solver would, while rounds would make slow progress.
 *
 * <p>A round moves a value along one edge. Where small sets flow down long chains, as live
 * variables do, most keys gain a value or two in each of many rounds. A sweep instead visits every
 * key, first to last and next time last to first, and stores what it finds at once, so a value
 * travels as far as that order carries it. This is the round-robin iteration of Kam and Ullman
 * (1976).
 *
 * <p>What a sweep finds is also pending, as in any round. So the next delta is complete, and other
 * rules only see some rows a round early, which cannot change a least fixed point.
 */
final class Sweep {
  /** A sweep then reads at most this many keys for each that a round would. */
  private static final int KEYS_FOR_CHANGED_KEY = 4;

  /** Moving a larger set whole costs much more than moving its new values. */
  private static final int MOST_WORDS = 4;

  private final Context context;
  private int busyRounds;
  private boolean backwards;

  Sweep(Context context) {
    this.context = context;
  }

  /** Does this round of a recursive rule as a sweep, if that pays. Tells whether it did. */
  boolean run(CompiledPlan compiled, Output output) {
    Table table = output.table();
    busyRounds = isBusy(table) ? busyRounds + 1 : 0;
    if (busyRounds <= context.thresholds.roundsBeforeSweep()
        || output.roundsMatter()
        || !movesWholeSets(compiled)) {
      return false;
    }
    if (compiled.meter().isHot()) {
      compiled.compile();
    }
    View view = compiled.onlyViewOf(table);
    if (view == null || !view.readsDeltaSets() || table.wordsPerSet() > MOST_WORDS) {
      return false;
    }
    compiled.refresh();
    view.showEveryKey(backwards);
    backwards = !backwards;
    output.begin(compiled.plan(), false);
    output.connect(compiled.kernel(0), 0, false);
    table.setWriter(0).storeAtOnce(true);
    try {
      compiled.meter().allowInterrupts(false);
      int shares = PlanRun.shares(compiled, context.thresholds);
      for (int share = 0; share < shares; share++) {
        context.signal.check();
        compiled.kernel(0).run(share, shares);
      }
    } finally {
      table.setWriter(0).storeAtOnce(false);
    }
    return true;
  }

  /** Whether this round might be a sweep. */
  boolean isNear(Output output) {
    return isBusy(output.table()) && busyRounds >= context.thresholds.roundsBeforeSweep();
  }

  private static boolean isBusy(Table table) {
    return table.takesSets() && (long) KEYS_FOR_CHANGED_KEY * table.changedKeys() >= table.keys();
  }

  private static boolean movesWholeSets(CompiledPlan compiled) {
    boolean emitsSet = false;
    for (Step step : compiled.plan().steps()) {
      if (step instanceof Step.Expand
          || step instanceof Step.Gather
          || step instanceof Step.Fold
          || step instanceof Step.SkipRepeats) {
        return false;
      }
      emitsSet |= step instanceof Step.EmitSet;
    }
    return emitsSet && compiled.plan().repeatable();
  }
}
