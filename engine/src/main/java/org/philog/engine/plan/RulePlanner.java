package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.table.PackingSink;
import org.philog.engine.table.Table;

/** Plans a whole rule. */
public final class RulePlanner {
  private static final double WIDE_LOOP = 32;

  /** Estimates are rough, and reading all rows again is seldom right. */
  private static final double DELTA_BONUS = 8;

  private final Catalog catalog;
  private final Feedback feedback;
  private final Table head;
  private final List<Term> row;
  private final List<Literal> body;
  private final int delta;

  /**
   * A planner for one way to run a rule.
   *
   * @param row what to emit for each match
   * @param delta the literal that reads only the last round's rows, or -1
   */
  public RulePlanner(
      Catalog catalog,
      Feedback feedback,
      Table head,
      List<Term> row,
      List<Literal> body,
      int delta) {
    this.catalog = catalog;
    this.feedback = feedback;
    this.head = head;
    this.row = row;
    this.body = body;
    this.delta = delta;
  }

  /**
   * The best plan now.
   *
   * @param cautious whether a functor that may fail waits for every atom that could guard it
   * @param exactDelta whether matches that use no new row must be left out
   */
  public Plan plan(boolean cautious, boolean exactDelta) {
    RuleContext rule = context(cautious);
    Plan plan = plan(rule, delta);
    // New rows are a poor start where only a record or an expression links them to the other atoms.
    if (delta >= 0
        && !exactDelta
        && plan.repeatable()
        && rule.widestLoop > WIDE_LOOP
        && cost(delta) > DELTA_BONUS * cost(-1)) {
      return plan(context(cautious), -1);
    }
    return plan;
  }

  /** About how many steps the best order of loops would take now. */
  public double cost() {
    return cost(delta);
  }

  private double cost(int newRowsOf) {
    RuleContext rule = context(false);
    List<Goal> goals = new GoalBuilder(rule, false).build(body, newRowsOf, rule.names.of(row));
    return new JoinOrder(rule, new Estimates(rule, goals)).cost(goals);
  }

  private RuleContext context(boolean cautious) {
    return new RuleContext(catalog, feedback, head, cautious, delta >= 0);
  }

  private Plan plan(RuleContext rule, int newRowsOf) {
    Variables names = rule.names;
    BitSet needed = names.of(row);
    List<Goal> goals = new GoalBuilder(rule, false).build(body, newRowsOf, needed);
    int effects = Terms.effects(row);
    boolean counts = ((effects | Goal.effectsOf(goals)) & Terms.COUNTS) != 0;
    if (counts) {
      needed.or(Goal.variablesOf(goals));
    }
    Draft draft = new Draft(rule, goals, new BitSet(), needed, 1);
    draft.runsOnce = !rule.recursive;
    int setColumn = head.takesSets() ? head.setColumn() : -1;
    if (setColumn >= 0 && !counts && standsAlone(setColumn, names)) {
      draft.setVariable = names.number(row.get(setColumn));
    }
    BodyPlanner planner = new BodyPlanner(draft);
    if (!counts && !head.isMortal()) {
      planner.skipRepeats(buildsText());
    }
    List<Step> steps = planner.plan();
    Step emit = emit(draft, setColumn);
    steps.add(emit);
    boolean distinct = isDistinct(draft, emit instanceof Step.Emit rows ? rows.row() : row);
    boolean parallel = !rule.serial && (effects & Terms.SERIAL) == 0 && !head.admitsOneByOne();
    return new Plan(
        steps,
        distinct,
        parallel,
        !counts,
        newRowsOf != delta,
        ((effects | Goal.effectsOf(goals)) & Terms.RECORDS) != 0,
        rule.assumptions,
        rule.mostBindings);
  }

  /** A repeat that only packs a record costs no more than looking for it would. */
  private boolean buildsText() {
    for (Term term : row) {
      if (!(term instanceof Term.Pack) && (Terms.effects(term) & Terms.COSTLY) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether a column of the head is a variable that no other column uses. */
  private boolean standsAlone(int column, Variables names) {
    int variable = names.number(row.get(column));
    return variable >= 0 && !names.of(without(column)).get(variable);
  }

  private List<Term> without(int column) {
    List<Term> others = new ArrayList<>(row);
    others.remove(column);
    return others;
  }

  private Step emit(Draft draft, int setColumn) {
    if (setColumn < 0) {
      List<Term> whole = withRecordsInPlace(draft.steps);
      boolean packs = false;
      for (Term term : whole) {
        packs |= term instanceof Term.Pack;
      }
      return new Step.Emit(whole, packs);
    }
    return draft.resultSet == null
        ? new Step.EmitValue(without(setColumn), row.get(setColumn))
        : new Step.EmitSet(without(setColumn), draft.resultSet);
  }

  /** Moves the records that the last steps build into the row, where they are packed in batches. */
  private List<Term> withRecordsInPlace(List<Step> steps) {
    List<Term> terms = row;
    while (!head.isMortal()
        && !steps.isEmpty()
        && steps.get(steps.size() - 1) instanceof Step.Bind bind
        && bind.value() instanceof Term.Pack
        && Terms.isOnlyField(terms, bind.name())) {
      terms = Terms.substitute(terms, bind.name(), bind.value());
      steps.remove(steps.size() - 1);
    }
    return terms;
  }

  /** Rows differ if they show everything that the loops vary. */
  private boolean isDistinct(Draft draft, List<Term> written) {
    BitSet shown = new BitSet();
    // A record shows its fields as well as columns do.
    for (Term term : PackingSink.leaves(written)) {
      if (term instanceof Term.Variable) {
        shown.set(draft.names().number(term));
      }
    }
    for (int at = draft.steps.size() - 1; at >= 0; at--) {
      if (draft.steps.get(at) instanceof Step.Bind bind
          && bind.value() instanceof Term.Variable source
          && shown.get(draft.names().number(bind.name()))) {
        shown.set(draft.names().number(source));
      }
    }
    return !draft.ignoresColumns && Variables.within(draft.looped, shown);
  }
}
