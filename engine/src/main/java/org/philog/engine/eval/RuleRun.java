package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.compile.CompiledPlan;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.plan.Catalog;
import org.philog.engine.plan.Feedback;
import org.philog.engine.plan.Plan;
import org.philog.engine.plan.RulePlanner;
import org.philog.engine.plan.Terms;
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

  /** A run starts over only if a whole new plan is this much cheaper than the rest of the old. */
  private static final int GAIN_WORTH_STARTING_OVER = 2;

  private final Rule rule;
  private final int delta;
  private final Output output;
  private final Context context;
  private final Catalog catalog;
  private final Feedback feedback = new Feedback();
  private final @Nullable Table deltaTable;
  private final List<Table> inputs = new ArrayList<>();

  /** The growing tables of which it reads only the rows from before the last round. */
  private final List<Table> oldInputs = new ArrayList<>(0);

  private final Sweep sweep;
  private final long[] plannedSizes;
  private final int[] plannedSetColumns;
  private long plannedDelta;
  private long rowsSincePlanning;
  private long nanosSincePlanning;
  private @Nullable CompiledPlan compiled;
  private boolean cautious;
  private int sweeps;
  private int droppedPlans;

  /** The size of a delta that proved too large to follow beside other rules. */
  private long largeDelta = Long.MAX_VALUE;

  private boolean hasBetterPlan;

  /** {@code delta} is the literal that reads the last round's rows, or -1. */
  RuleRun(Rule rule, int delta, Output output, Context context) {
    this(rule, delta, output, context, context.tables);
  }

  RuleRun(Rule rule, int delta, Output output, Context context, Map<String, Table> tables) {
    this.catalog = new Catalog(tables, context.values.symbols(), context.checkLimits);
    this.rule = rule;
    this.delta = delta;
    this.output = output;
    this.context = context;
    Table readAsDelta = null;
    for (int at = 0; at < rule.body().size(); at++) {
      if (rule.body().get(at) instanceof Literal.Atom atom) {
        Table input = Objects.requireNonNull(tables.get(atom.relation()), atom.relation());
        inputs.add(input);
        if (at < delta && !input.isFinished() && !input.relation().equivalence()) {
          oldInputs.add(input);
        }
        readAsDelta = at == delta ? input : readAsDelta;
      }
    }
    deltaTable = readAsDelta;
    sweep = new Sweep(context);
    plannedSizes = new long[inputs.size()];
    plannedSetColumns = new int[inputs.size() + 1];
  }

  Rule rule() {
    return rule;
  }

  /** The atom whose new rows it follows, with the constants that its variables must equal. */
  Literal.Atom deltaAtom() {
    Literal.Atom atom = (Literal.Atom) rule.body().get(delta);
    return new Literal.Atom(atom.relation(), Terms.withConstants(atom, rule.body()));
  }

  void run() {
    run(false);
  }

  /**
   * Runs it once.
   *
   * @param beside whether rules for other relations are running
   * @return false if it has too much to do for that, and must run again alone
   */
  boolean run(boolean beside) {
    if (cannotMatch()) {
      return true;
    }
    if (beside
        && (output.wantsReview()
            || deltaSize() >= largeDelta
            || (output.table().equals(deltaTable) && sweep.isNear(output)))) {
      return false;
    }
    context.writing = output.table();
    long start = System.nanoTime();
    long rowsBefore = context.options.profile() ? output.table().writtenRows() : 0;
    try {
      return runToEnd(beside);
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
        entry.droppedPlans = droppedPlans;
        entry.steps = feedback.work() + (compiled == null ? 0 : compiled.work());
        entry.interpreted = compiled != null && compiled.isInterpreted();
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
    for (int at = 0; at < oldInputs.size(); at++) {
      if (oldInputs.get(at).size() == oldInputs.get(at).deltaSize()) {
        return true;
      }
    }
    return false;
  }

  /** Adding a row twice does no harm, so a run may start over with a better or a safer plan. */
  private boolean runToEnd(boolean beside) {
    while (true) {
      if (!beside && output.wantsReview()) {
        output.review();
      }
      CompiledPlan plan = currentPlan();
      try {
        if (output.table().equals(deltaTable) && sweep.run(plan, output)) {
          sweeps++;
          return true;
        }
        PlanRun.Pause pause = runPlan(plan, beside);
        if (pause == PlanRun.Pause.NEEDS_TO_BE_ALONE) {
          largeDelta = deltaSize();
          return false;
        } else if (pause == PlanRun.Pause.FINISHED) {
          return true;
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

  private long deltaSize() {
    return deltaTable == null ? 0 : deltaTable.deltaSize();
  }

  /** Runs a plan until it has finished, or the rule must start over. */
  private PlanRun.Pause runPlan(CompiledPlan plan, boolean beside) {
    long workBefore = plan.work();
    PlanRun run = new PlanRun(plan, output, context, delta < 0, beside);
    PlanRun.Pause pause = run.proceed();
    for (; pause == PlanRun.Pause.OVERRUN; pause = run.proceed()) {
      learnFrom(plan);
      double workLeft = (plan.work() - workBefore) * (1 - run.progress()) / run.progress();
      if (hasBetterPlan
          && (run.progress() == 0 || workLeft > GAIN_WORTH_STARTING_OVER * planner().cost())) {
        return pause;
      }
    }
    if (plan.meter().hasOverrun() && delta >= 0) {
      learnFrom(plan);
    }
    return pause;
  }

  /** Takes in an overrun plan's counts, and sees whether they lead to another plan. */
  private void learnFrom(CompiledPlan overrun) {
    overrun.meter().report();
    Plan next = planner().plan(cautious, output.needsExactDelta());
    hasBetterPlan = !next.toString().equals(overrun.plan().toString());
  }

  private RulePlanner planner() {
    return new RulePlanner(
        catalog, feedback, output.table(), rule.head().terms(), rule.body(), delta);
  }

  private CompiledPlan currentPlan() {
    if (compiled == null
        || isOutOfDate()
        || hasBetterPlan
        || (output.acceptsRepeats()
            && compiled.work() > GROWTH_BEFORE_REPLANNING * feedback.work() + 2 * WORK_WORTH_A_PLAN)
        || (compiled.plan().ignoresDelta() && deltaHasShrunk())) {
      droppedPlans += hasBetterPlan ? 1 : 0;
      hasBetterPlan = false;
      feedback.addWork(compiled == null ? 0 : compiled.work());
      try {
        compiled =
            new CompiledPlan(
                planner().plan(cautious, output.needsExactDelta()),
                context.values,
                context.signal,
                feedback,
                // A plan that takes over from a dropped one gets more time to prove itself.
                context.thresholds.workBeforeCheck() << Math.min(droppedPlans, 20),
                // What the rule has done under earlier plans counts too.
                Math.max(0, context.thresholds.workWorthAClass() - feedback.work()));
      } catch (CompiledPlan.TooLarge tooLarge) {
        throw new EvaluationException(rule.location(), String.valueOf(tooLarge.getMessage()));
      }
      for (int at = 0; at < inputs.size(); at++) {
        plannedSizes[at] = Math.max(SMALL, inputs.get(at).size());
        plannedSetColumns[at] = inputs.get(at).setColumn();
      }
      plannedSetColumns[inputs.size()] = output.table().setColumn();
      plannedDelta = Math.max(SMALL, deltaSize());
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
    long deltaRows = deltaSize();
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
