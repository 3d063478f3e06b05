package org.philog.engine.lower;

import java.util.List;
import org.philog.engine.core.ExternalFunction;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.syntax.Expr;
import org.philog.engine.value.Values;

/** Soufflé's {@code recursive_iteration_cnt()}. */
final class IterationCounter implements ExternalFunction {
  static final Term CALL = new Term.Call(Expr.ITERATION, new IterationCounter(), List.of());

  @Override
  public long apply(Values values, long[] arguments) {
    return values.iteration().get();
  }

  static boolean isReadBy(Draft draft) {
    return occursIn(draft.head().terms()) || isReadBy(draft.body());
  }

  private static boolean isReadBy(List<Literal> body) {
    for (Literal literal : body) {
      if (occursIn(Terms.of(literal))
          || (literal instanceof Literal.Aggregate aggregate
              && (occursIn(List.of(aggregate.target())) || isReadBy(aggregate.body())))) {
        return true;
      }
    }
    return false;
  }

  private static boolean occursIn(List<Term> terms) {
    for (Term term : terms) {
      if ((term instanceof Term.Call call && call.function() instanceof IterationCounter)
          || occursIn(Terms.parts(term))) {
        return true;
      }
    }
    return false;
  }
}
