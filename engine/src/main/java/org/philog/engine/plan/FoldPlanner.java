package org.philog.engine.plan;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;
import org.philog.engine.store.Order;

/** Plans an aggregate as a loop that updates one total with ordinary functors. */
final class FoldPlanner {
  private static final Term ZERO = new Term.Constant(0);

  /** The least or greatest value of a variable is all that a body is asked for. */
  record Extreme(int variable, boolean greatest) {}

  private final Draft draft;
  private final Goal.Aggregate goal;
  private final Literal.Aggregate aggregate;

  FoldPlanner(Draft draft, Goal.Aggregate goal) {
    this.draft = draft;
    this.goal = goal;
    this.aggregate = goal.aggregate;
  }

  /** Whether two matches with the same target give another result than one. */
  static boolean countsMatches(Fold fold) {
    return fold instanceof Fold.External
        || fold == Fold.Builtin.COUNT
        || fold == Fold.Builtin.SUM
        || fold == Fold.Builtin.FLOAT_SUM
        || fold == Fold.Builtin.MEAN;
  }

  void plan() {
    Fold fold = aggregate.fold();
    Term target = fold == Fold.Builtin.COUNT ? new Term.Constant(1) : aggregate.target();
    BitSet needed = draft.names().of(target);
    if (countsMatches(fold)) {
      needed.or(Goal.variablesOf(goal.body));
    }
    Draft inner = draft.nested(goal.body, needed);
    inner.extreme = extreme();
    List<Step> body = new BodyPlanner(inner).plan();
    if (fold == Fold.Builtin.COUNT
        && !body.isEmpty()
        && body.get(body.size() - 1) instanceof Step.Expand last) {
      Term.Variable size = draft.names().fresh();
      body.set(body.size() - 1, new Step.Size(last.set(), size.name()));
      target = size;
    }

    Term.Variable total = fold == Fold.Builtin.MEAN ? draft.names().fresh() : aggregate.result();
    Term.Variable matches = draft.names().fresh();
    body.add(new Step.Accumulate(target, next(total, target)));
    draft.steps.add(
        new Step.Fold(total.name(), matches.name(), initial(), isSortedByExtreme(inner), body));
    if (fold == Fold.Builtin.MEAN) {
      Term divisor = new Term.Operation(Operator.NUMBER_TO_FLOAT, List.of(matches));
      draft.steps.add(
          new Step.Bind(
              aggregate.result().name(),
              new Term.Operation(Operator.FLOAT_DIVIDE, List.of(total, divisor))));
    }
    draft.rule.serial |= fold instanceof Fold.External;
  }

  private @Nullable Extreme extreme() {
    int variable = draft.names().number(aggregate.target());
    boolean greatest = aggregate.fold() == Fold.Builtin.MAX;
    return variable >= 0 && (greatest || aggregate.fold() == Fold.Builtin.MIN)
        ? new Extreme(variable, greatest)
        : null;
  }

  /** Whether the outermost loop takes the target's values in order, best first. */
  private static boolean isSortedByExtreme(Draft inner) {
    for (Step step : inner.steps) {
      if (step.loops()) {
        return inner.extreme != null
            && step instanceof Step.Read read
            && read.access().sortColumn() >= 0
            && read.access().order() == Order.SIGNED;
      }
    }
    return false;
  }

  private @Nullable Term initial() {
    if (aggregate.fold() instanceof Fold.External external) {
      return external.initial();
    }
    return countsMatches(aggregate.fold()) && aggregate.fold() != Fold.Builtin.MEAN ? ZERO : null;
  }

  private Term next(Term total, Term target) {
    if (aggregate.fold() instanceof Fold.External external) {
      return new Term.Call(external.name(), external.step(), List.of(total, target));
    }
    Operator operator =
        switch ((Fold.Builtin) aggregate.fold()) {
          case COUNT, SUM -> Operator.ADD;
          case FLOAT_SUM, MEAN -> Operator.FLOAT_ADD;
          case MIN -> Operator.MIN;
          case UNSIGNED_MIN -> Operator.UNSIGNED_MIN;
          case FLOAT_MIN -> Operator.FLOAT_MIN;
          case SYMBOL_MIN -> Operator.TEXT_MIN;
          case MAX -> Operator.MAX;
          case UNSIGNED_MAX -> Operator.UNSIGNED_MAX;
          case FLOAT_MAX -> Operator.FLOAT_MAX;
          case SYMBOL_MAX -> Operator.TEXT_MAX;
        };
    return new Term.Operation(operator, List.of(total, target));
  }
}
