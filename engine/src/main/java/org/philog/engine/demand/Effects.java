package org.philog.engine.demand;

import java.util.List;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;
import org.philog.engine.lower.Terms;

/** What evaluating a term or a rule may do beyond giving a value, as a set of bits. */
final class Effects {
  /** It stops the run for some operands. */
  static final int FAILS = 1;

  /** Its value depends on the order in which rows were derived, or symbols and records made. */
  static final int ORDERED = 2;

  /** Each evaluation gives another value. */
  static final int COUNTS = 4;

  private Effects() {}

  static int of(Term term) {
    int effects = ofTerms(Terms.parts(term));
    if (term instanceof Term.Operation operation) {
      Operator operator = operation.operator();
      boolean fails = operator.canFail() && !dividesByConstant(operation);
      effects |= fails || operator == Operator.AS_SYMBOL ? FAILS : 0;
      effects |=
          operator == Operator.ORDINAL || operator.spelling().startsWith("as ") ? ORDERED : 0;
      effects |= operator == Operator.NEXT_COUNT ? ORDERED | COUNTS : 0;
    }
    return term instanceof Term.Call ? effects | FAILS : effects;
  }

  static int of(Literal literal) {
    int effects = ofTerms(Terms.of(literal));
    if (literal instanceof Literal.Aggregate aggregate) {
      Fold fold = aggregate.fold();
      effects |= of(aggregate.target()) | of(aggregate.body());
      effects |= fold == Fold.Builtin.FLOAT_SUM || fold == Fold.Builtin.MEAN ? ORDERED : 0;
      effects |= fold instanceof Fold.External ? FAILS | ORDERED : 0;
    }
    return effects;
  }

  static int of(List<Literal> body) {
    int effects = 0;
    for (Literal literal : body) {
      effects |= of(literal);
    }
    return effects;
  }

  private static int ofTerms(List<Term> terms) {
    int effects = 0;
    for (Term term : terms) {
      effects |= of(term);
    }
    return effects;
  }

  private static boolean dividesByConstant(Term.Operation operation) {
    return operation.operands().size() == 2
        && operation.operands().get(1) instanceof Term.Constant divisor
        && divisor.bits() != 0;
  }
}
