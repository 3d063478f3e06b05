package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;

/**
 * Divides one expression by another as polynomials are divided: term by term, with constants read
 * as signed. {@code dividend = quotient * divisor + remainder} holds in wrapping arithmetic, and a
 * term that the divisor does not divide goes to the remainder whole.
 */
public record Division(Expr quotient, Expr remainder) {
  public static Division of(Algebra algebra, Expr dividend, Expr divisor) {
    Expr zero = algebra.constant(dividend.width(), 0);
    if (divisor.isOne() && !dividend.isPointer()) {
      return new Division(dividend, zero);
    }
    if (divisor.isZero()) {
      return new Division(zero, dividend);
    }
    if (dividend.equals(divisor)) {
      return new Division(algebra.constant(dividend.width(), 1), zero);
    }
    if (dividend instanceof Constant a && divisor instanceof Constant b) {
      return new Division(
          algebra.constant(a.value().divide(b.value(), true)),
          algebra.constant(a.value().remainder(b.value(), true)));
    }
    Expr quotient = divisor.kind() == Kind.ADD ? scaleBetween(algebra, dividend, divisor) : null;
    if (quotient == null && isLinear(dividend, divisor)) {
      return termByTerm(algebra, dividend, divisor);
    }
    quotient = quotient != null ? quotient : cancelFactors(algebra, dividend, divisor);
    return quotient == null ? new Division(zero, dividend) : new Division(quotient, zero);
  }

  /** The quotient where nothing remains; otherwise null. */
  public static @Nullable Expr exact(Algebra algebra, Expr dividend, Expr divisor) {
    Division division = of(algebra, dividend, divisor);
    return division.remainder.isZero() ? division.quotient : null;
  }

  private static boolean isLinear(Expr dividend, Expr divisor) {
    return dividend.kind() == Kind.ADD
        || (dividend instanceof Recurrence recurrence && divisor.isInvariantIn(recurrence.loop()));
  }

  private static Division termByTerm(Algebra algebra, Expr dividend, Expr divisor) {
    List<Expr> quotients = new ArrayList<>();
    List<Expr> remainders = new ArrayList<>();
    for (Expr operand : dividend.operands()) {
      Division part = of(algebra, operand, divisor);
      quotients.add(part.quotient);
      remainders.add(part.remainder);
    }
    return new Division(
        algebra.rebuild(dividend, quotients), algebra.rebuild(dividend, remainders));
  }

  /** The constant by which one sum is a multiple of another, whose constant factors were spread. */
  private static @Nullable Expr scaleBetween(Algebra algebra, Expr dividend, Expr divisor) {
    if (dividend.kind() != Kind.ADD) {
      return null;
    }
    for (Expr term : dividend.operands()) {
      if (exact(algebra, term, divisor.operand(0)) instanceof Constant scale
          && algebra.multiply(scale, divisor).equals(dividend)) {
        return scale;
      }
    }
    return null;
  }

  private static @Nullable Expr cancelFactors(Algebra algebra, Expr dividend, Expr divisor) {
    List<Expr> factors = Polynomials.flatten(Kind.MULTIPLY, List.of(dividend));
    if (factors.size() == 1 && divisor.kind() != Kind.MULTIPLY) {
      Bits constant = divisor.constant();
      boolean negates = constant != null && constant.isAllOnes() && !dividend.isPointer();
      return negates ? algebra.negate(dividend) : null;
    }
    for (Expr wanted : Polynomials.flatten(Kind.MULTIPLY, List.of(divisor))) {
      if (!cancel(algebra, factors, wanted)) {
        return null;
      }
    }
    return algebra.multiply(factors);
  }

  private static boolean cancel(Algebra algebra, List<Expr> factors, Expr wanted) {
    for (int i = 0; i < factors.size(); i++) {
      Expr rest = exact(algebra, factors.get(i), wanted);
      if (rest != null) {
        factors.set(i, rest);
        return true;
      }
    }
    return false;
  }
}
