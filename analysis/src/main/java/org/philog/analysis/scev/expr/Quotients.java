package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;

/** Folds unsigned division, which passes into an operand only where that does not wrap. */
final class Quotients {
  private final Algebra algebra;
  private final Oracle oracle;

  Quotients(Algebra algebra, Oracle oracle) {
    this.algebra = algebra;
    this.oracle = oracle;
  }

  Expr divide(Expr dividend, Expr divisor) {
    int width = dividend.width();
    if (divisor.isOne() || dividend.isZero()) {
      return dividend;
    }
    if (divisor.isZero() || oracle.range(dividend).always(Comparison.ULT, oracle.range(divisor))) {
      return algebra.constant(width, 0);
    }
    if (dividend.equals(divisor) && oracle.range(divisor).isNonZero()) {
      return algebra.constant(width, 1);
    }
    Expr folded = divisor instanceof Constant by ? byConstant(dividend, by.value()) : null;
    return folded != null ? folded : algebra.node(Kind.DIVIDE, width, List.of(dividend, divisor));
  }

  private @Nullable Expr byConstant(Expr dividend, Bits divisor) {
    if (dividend instanceof Constant constant) {
      return algebra.constant(constant.value().divide(divisor, false));
    }
    if (dividend.kind() == Kind.DIVIDE && dividend.operand(1) instanceof Constant inner) {
      return inner.value().multiplyOverflows(divisor, false)
          ? algebra.constant(divisor.width(), 0)
          : divide(dividend.operand(0), algebra.constant(inner.value().multiply(divisor)));
    }
    if (dividend instanceof Recurrence recurrence) {
      return ofRecurrence(recurrence, divisor);
    }
    if (dividend.kind() == Kind.MULTIPLY) {
      return ofProduct(dividend, divisor);
    }
    return dividend.kind() == Kind.ADD ? ofSum(dividend, divisor) : null;
  }

  private @Nullable Expr ofRecurrence(Recurrence recurrence, Bits divisor) {
    if (!recurrence.isAffine()
        || !(recurrence.firstStep() instanceof Constant step)
        || !step.value().abs().isMultipleOf(divisor)
        || !oracle.neverWraps(recurrence, NoWrap.SIGNED_STEP)) {
      return null;
    }
    Bits stride = step.value().abs().divide(divisor, false);
    Expr quotient =
        algebra.recurrence(
            divide(recurrence.start(), algebra.constant(divisor)),
            algebra.constant(step.value().isNegative() ? stride.negate() : stride),
            recurrence.loop());
    quotient.addFlags(NoWrap.SIGNED_STEP);
    return quotient;
  }

  /** Cancels what the divisor shares with the constant factor. */
  private @Nullable Expr ofProduct(Expr product, Bits divisor) {
    if (!(product.operand(0) instanceof Constant factor)) {
      return null;
    }
    Bits common = factor.value().gcd(divisor);
    if (common.isOne() || !oracle.neverWraps(product, NoWrap.UNSIGNED)) {
      return null;
    }
    List<Expr> factors = new ArrayList<>(product.operands());
    factors.set(0, algebra.constant(factor.value().divide(common, false)));
    return divide(algebra.multiply(factors), algebra.constant(divisor.divide(common, false)));
  }

  /** Divides term by term, where every term that is not a constant has the divisor as a factor. */
  private @Nullable Expr ofSum(Expr sum, Bits divisor) {
    for (Expr term : sum.operands()) {
      if (!(term instanceof Constant)
          && !(term.kind() == Kind.MULTIPLY
              && term.operand(0) instanceof Constant factor
              && factor.value().isMultipleOf(divisor)
              && oracle.neverWraps(term, NoWrap.UNSIGNED))) {
        return null;
      }
    }
    if (!oracle.neverWraps(sum, NoWrap.UNSIGNED)) {
      return null;
    }
    List<Expr> terms = new ArrayList<>();
    for (Expr term : sum.operands()) {
      terms.add(divide(term, algebra.constant(divisor)));
    }
    return algebra.add(terms);
  }

  Expr remainder(Expr dividend, Expr divisor) {
    int width = dividend.width();
    if (divisor.isOne()) {
      return algebra.constant(width, 0);
    }
    if (divisor instanceof Constant constant && constant.value().isPowerOfTwo()) {
      Expr low = algebra.resize(dividend, constant.value().trailingZeros(), false);
      boolean small = oracle.range(dividend).fits(low.width(), false);
      return small ? dividend : algebra.resize(low, width, false);
    }
    return algebra.subtract(dividend, algebra.multiply(divide(dividend, divisor), divisor));
  }
}
