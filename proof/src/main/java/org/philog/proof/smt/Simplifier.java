package org.philog.proof.smt;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Identities that keep formulas small. Most of them serve memory: they tell apart two addresses at
 * constant offsets from one base, and put a value together again from its bytes.
 */
final class Simplifier {
  private Simplifier() {}

  /** A simpler term of the same value, or null. */
  static @Nullable Term simplify(Terms terms, Terms.Shape shape) {
    List<Term> arguments = shape.arguments();
    if (arguments.isEmpty()) {
      return null;
    }
    Term a = arguments.get(0);
    Term b = arguments.get(arguments.size() - 1);
    boolean known = a.isConstant() && b.isConstant();
    Term simpler = known ? null : Nonlinear.simplify(shape.operator(), a, b);
    if (simpler != null) {
      return simpler;
    }
    return switch (shape.operator()) {
      case "not" -> known ? terms.truth(a.isFalse()) : a.operator.equals("not") ? a.first() : null;
      case "and" ->
          a.isFalse() || b.isTrue() || a.equals(b) ? a : b.isFalse() || a.isTrue() ? b : null;
      case "or" ->
          a.isTrue() || b.isFalse() || a.equals(b) ? a : b.isTrue() || a.isFalse() ? b : null;
      case "ite" -> select(a, arguments.get(1), b);
      case "=" -> equal(a, b);
      case "bvule" ->
          known
              ? terms.truth(a.number.compareTo(b.number) <= 0)
              : a.equals(b) || isZero(a) ? terms.truth(true) : null;
      case "bvadd" -> add(a, b);
      case "bvsub" ->
          b.isConstant()
              ? a.add(terms.constant(b.width(), b.number.negate()))
              : base(a).equals(base(b))
                  ? terms.constant(a.width(), offset(a).subtract(offset(b)))
                  : null;
      case "bvmul" -> known ? terms.constant(a.width(), a.number.multiply(b.number)) : null;
      case "fp.add", "fp.mul" ->
          arguments.get(1).id > b.id
              ? terms.apply(shape.operator(), shape.width(), a, b, arguments.get(1))
              : null;
      case "extract" -> extract(a, shape.number().intValue(), shape.width());
      case "concat" -> concat(a, b);
      default -> null;
    };
  }

  private static @Nullable Term select(Term condition, Term ifTrue, Term ifFalse) {
    if (condition.isTrue() || ifTrue.equals(ifFalse)) {
      return ifTrue;
    }
    if (condition.isFalse()) {
      return ifFalse;
    }
    return ifTrue.isTrue() && ifFalse.isFalse() ? condition : null;
  }

  private static @Nullable Term equal(Term a, Term b) {
    if (a.isConstant() && b.isConstant()) {
      return a.terms.truth(a.equals(b));
    }
    if (base(a).equals(base(b))) {
      return a.terms.truth(offset(a).equals(offset(b)));
    }
    if (a.isConstant()) {
      return b.eq(a);
    }
    if (b.isConstant() && a.operator.equals("ite") && a.second().isConstant()) {
      Term other = a.arguments.get(2);
      return other.isConstant() ? a.first().select(a.second().eq(b), other.eq(b)) : null;
    }
    if (b.isConstant() && a.operator.equals("concat") && a.first().isConstant()) {
      int low = a.second().width();
      return a.first().eq(b.extract(low, a.width() - low)).and(a.second().eq(b.extract(0, low)));
    }
    return null;
  }

  private static @Nullable Term add(Term a, Term b) {
    if (a.isConstant()) {
      return b.isConstant() ? a.terms.constant(a.width(), a.number.add(b.number)) : b.add(a);
    }
    if (isZero(b)) {
      return a;
    }
    return b.isConstant() && hasOffset(a) ? a.first().add(a.second().add(b)) : null;
  }

  private static @Nullable Term extract(Term a, int low, int count) {
    if (count == a.width()) {
      return a;
    }
    if (a.isConstant()) {
      return a.terms.constant(count, a.number.shiftRight(low));
    }
    if (a.operator.equals("extract")) {
      return a.first().extract(low + a.number.intValue(), count);
    }
    if (a.operator.equals("concat")) {
      int split = a.second().width();
      if (low >= split) {
        return a.first().extract(low - split, count);
      }
      return low + count <= split ? a.second().extract(low, count) : null;
    }
    return null;
  }

  private static @Nullable Term concat(Term high, Term low) {
    int width = high.width() + low.width();
    if (high.isConstant() && low.isConstant()) {
      return high.terms.constant(width, high.number.shiftLeft(low.width()).or(low.number));
    }
    boolean adjacent =
        high.operator.equals("extract")
            && low.operator.equals("extract")
            && high.first().equals(low.first())
            && high.number.intValue() == low.number.intValue() + low.width();
    return adjacent ? low.first().extract(low.number.intValue(), width) : null;
  }

  private static boolean isZero(Term term) {
    return term.isConstant() && term.number.signum() == 0;
  }

  private static boolean hasOffset(Term term) {
    return term.operator.equals("bvadd") && term.second().isConstant();
  }

  private static Term base(Term term) {
    return hasOffset(term) ? term.first() : term;
  }

  private static BigInteger offset(Term term) {
    return hasOffset(term) ? term.second().number : BigInteger.ZERO;
  }
}
