package org.philog.analysis.scev.values;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.facts.CheckedOperation;
import org.philog.analysis.scev.facts.Fact;
import org.philog.ir.Compare;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Value;

/** Reads one condition as a comparison of expressions. */
public final class ConditionReader {
  private final ValueSession session;
  private final Algebra algebra;

  ConditionReader(ValueSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  /** What it means that an {@code i1} value is, or is not, true. */
  public Fact test(Value condition, boolean holds) {
    Fact fact = null;
    if (condition instanceof Compare compare
        && compare.opcode() == Opcode.ICMP
        && session.values.isNumeric(compare.left())) {
      Comparison comparison = comparison(compare);
      Expr left = seenFrom(compare, compare.left());
      Expr right = seenFrom(compare, compare.right());
      boolean sameSign = compare.has(Flag.SAMESIGN);
      fact = new Fact(comparison, left, right, compare.left(), compare.right(), sameSign);
    }
    fact = fact != null ? fact : overflow(condition);
    fact =
        fact != null
            ? fact
            : new Fact(Comparison.NE, session.values.of(condition), algebra.constant(1, 0));
    fact = fact.left() instanceof Constant ? fact.swapped() : fact;
    return holds ? fact : fact.with(fact.comparison().negated());
  }

  private static Comparison comparison(Compare compare) {
    return switch (compare.predicate()) {
      case EQ -> Comparison.EQ;
      case NE -> Comparison.NE;
      case ULT -> Comparison.ULT;
      case ULE -> Comparison.ULE;
      case UGT -> Comparison.UGT;
      case UGE -> Comparison.UGE;
      case SLT -> Comparison.SLT;
      case SLE -> Comparison.SLE;
      case SGT -> Comparison.SGT;
      default -> Comparison.SGE;
    };
  }

  /** A value as an integer, with the loops that ended before {@code user} evaluated. */
  public Expr seenFrom(Instruction user, Value value) {
    Expr expr = session.values.of(value);
    return expr instanceof Constant
        ? expr
        : algebra.toInteger(Scopes.at(session, expr, session.flow.loopOf(user.block())));
  }

  /** When checked arithmetic overflows, as a bound on its first operand. */
  private @Nullable Fact overflow(Value condition) {
    CheckedOperation checked = CheckedOperation.of(condition, 1);
    if (checked == null || !session.values.isTracked(checked.left())) {
      return null;
    }
    Expr left = session.values.of(checked.left());
    Expr right = session.values.of(checked.right());
    boolean adds = checked.opcode() == Opcode.ADD;
    Bits amount = right.constant();
    if (checked.opcode() == Opcode.MUL) {
      return checked.signed() || amount == null || amount.isZero()
          ? null
          : new Fact(
              Comparison.UGT, left, algebra.divide(algebra.constant(left.width(), -1), right));
    }
    if (!checked.signed()) {
      return adds
          ? new Fact(Comparison.UGT, left, algebra.not(right))
          : new Fact(Comparison.ULT, left, right);
    }
    if (amount == null) {
      return null;
    }
    boolean rises = adds != amount.isNegative();
    Bits edge = rises ? Bits.highest(left.width(), true) : Bits.lowest(left.width(), true);
    Bits bound = adds ? edge.subtract(amount) : edge.add(amount);
    return new Fact(rises ? Comparison.SGT : Comparison.SLT, left, algebra.constant(bound));
  }
}
