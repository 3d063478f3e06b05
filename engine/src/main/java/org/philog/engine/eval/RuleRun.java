package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.compile.CompiledPlan;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.plan.RulePlanner;
import org.philog.engine.table.Table;
import org.philog.engine.value.FunctorFailure;

/** Runs a rule with one choice of delta, and plans it again when its tables have changed much. */
final class RuleRun {
  /** Sizes below this are all alike to the planner. */
  private static final int SMALL = 64;

  private static final int GROWTH_BEFORE_REPLANNING = 6;

  /** Planning costs as much as joining about this many rows. */
  private static final int WORK_WORTH_A_PLAN = 50_000;

  /** A rule that has run this long is planned again after even a little growth. */
  private static final int NANOS_WORTH_A_PLAN = 20_000_000;

  private final Rule rule;
  private final int delta;
  private final Output output;
  private final Context context;
  private final Map<String, Table> tables;
  private final @Nullable Table deltaTable;
  private final List<Table> inputs = new ArrayList<>();
  private final Sweep sweep;
  private final long[] plannedSizes;
  private final int[] plannedSetColumns;
  private long plannedDelta;
  private long rowsSincePlanning;
  private long nanosSincePlanning;
  private @Nullable CompiledPlan compiled;
  private boolean cautious;
  private int sweeps;

  /** {@code delta} is the literal that reads the last round's rows, or -1. */
  RuleRun(Rule rule, int delta, Output output, Context context) {
    this(rule, delta, output, context, context.tables);
  }

  RuleRun(Rule rule, int delta, Output output, Context context, Map<String, Table> tables) {
    this.tables = tables;
    this.rule = rule;
    this.delta = delta;
    this.output = output;
    this.context = context;
    Table readAsDelta = null;
    for (int at = 0; at < rule.body().size(); at++) {
      if (rule.body().get(at) instanceof Literal.Atom atom) {
        Table input = Objects.requireNonNull(tables.get(atom.relation()), atom.relation());
        inputs.add(input);
        readAsDelta = at == delta ? input : readAsDelta;
      }
    }
    deltaTable = readAsDelta;
    sweep = new Sweep(context);
    plannedSizes = new long[inputs.size()];
    plannedSetColumns = new int[inputs.size() + 1];
  }

  void run() {
    if (cannotMatch()) {
      return;
    }
    context.writing = output.table();
    long start = System.nanoTime();
    long rowsBefore = context.options.profile() ? output.table().writtenRows() : 0;
    try {
      runToEnd();
    } finally {
      // Also when a limit stops it, so that the profile shows the rule that ran away.
      long nanos = System.nanoTime() - start;
      nanosSincePlanning += nanos;
      if (context.options.profile()) {
        String variant = deltaTable == null ? "" : "atom " + (delta + 1) + " new";
        Profile.Entry entry =
            context.profile.entry(rule.location(), rule.head().relation(), variant);
        entry.add(nanos, output.table().writtenRows() - rowsBefore);
        entry.sweeps = sweeps;
        entry.plan = compiled == null ? null : compiled.plan();
      }
    }
  }

  private boolean cannotMatch() {
    if (deltaTable != null && deltaTable.deltaSize() == 0) {
      return true;
    }
    for (int at = 0; at < inputs.size(); at++) {
      if (inputs.get(at).size() == 0) {
        return true;
      }
    }
    return false;
  }

  /** Adding a row twice does no harm, so a run may start over with a better or a safer plan. */
  private void runToEnd() {
    while (true) {
      if (output.wantsReview()) {
        output.review();
      }
      CompiledPlan plan = currentPlan();
      try {
        if (output.table().equals(deltaTable) && sweep.run(plan, output)) {
          sweeps++;
          return;
        }
        if (new PlanRun(plan, output, context).run(delta < 0)) {
          return;
        }
      } catch (FunctorFailure failure) {
        output.flush();
        if (cautious) {
          throw new EvaluationException(
              rule.location(), failure.getMessage() + " in the rule for " + rule.head().relation());
        }
        cautious = true;
        compiled = null;
      }
    }
  }

  private CompiledPlan currentPlan() {
    if (compiled == null || isOutOfDate() || (compiled.plan().ignoresDelta() && deltaHasShrunk())) {
      RulePlanner planner =
          new RulePlanner(tables, output.table(), rule.head().terms(), rule.body(), delta);
      try {
        compiled =
            new CompiledPlan(
                planner.plan(cautious, output.needsExactDelta()), context.values, context.signal);
      } catch (CompiledPlan.TooLarge tooLarge) {
        throw new EvaluationException(rule.location(), String.valueOf(tooLarge.getMessage()));
      }
      for (int at = 0; at < inputs.size(); at++) {
        plannedSizes[at] = Math.max(SMALL, inputs.get(at).size());
        plannedSetColumns[at] = inputs.get(at).setColumn();
      }
      plannedSetColumns[inputs.size()] = output.table().setColumn();
      plannedDelta = Math.max(SMALL, deltaTable == null ? 0 : deltaTable.deltaSize());
      rowsSincePlanning = 0;
      nanosSincePlanning = 0;
    }
    return compiled;
  }

  private boolean deltaHasShrunk() {
    return deltaTable != null
        && GROWTH_BEFORE_REPLANNING * deltaTable.deltaSize() < plannedDelta
        && plannedDelta > SMALL;
  }

  private boolean isOutOfDate() {
    long deltaRows = deltaTable == null ? 0 : deltaTable.deltaSize();
    rowsSincePlanning += deltaRows;
    double growth = (double) deltaRows / plannedDelta / GROWTH_BEFORE_REPLANNING;
    for (int at = 0; at < inputs.size(); at++) {
      if (inputs.get(at).setColumn() != plannedSetColumns[at]) {
        return true;
      }
      growth = Math.max(growth, (double) inputs.get(at).size() / plannedSizes[at]);
    }
    return output.table().setColumn() != plannedSetColumns[inputs.size()]
        || (growth >= GROWTH_BEFORE_REPLANNING && rowsSincePlanning * growth > WORK_WORTH_A_PLAN)
        || (growth >= 1.5 && nanosSincePlanning > NANOS_WORTH_A_PLAN);
  }
}
