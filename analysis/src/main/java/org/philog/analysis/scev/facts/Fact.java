package org.philog.analysis.scev.facts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Expr;
import org.philog.ir.Value;

/**
 * A comparison of two integer expressions.
 *
 * @param leftValue the value whose expression {@code left} is, if there is one
 * @param sameSign the operands have one sign, so the signed and the unsigned order agree
 */
public record Fact(
    Comparison comparison,
    Expr left,
    Expr right,
    @Nullable Value leftValue,
    @Nullable Value rightValue,
    boolean sameSign) {

  public Fact(Comparison comparison, Expr left, Expr right) {
    this(comparison, left, right, null, null, false);
  }

  public Fact swapped() {
    return new Fact(comparison.swapped(), right, left, rightValue, leftValue, sameSign);
  }

  public Fact with(Comparison other) {
    return new Fact(other, left, right, leftValue, rightValue, sameSign);
  }

  public Fact with(Expr newLeft, Expr newRight) {
    return new Fact(comparison, newLeft, newRight, leftValue, rightValue, sameSign);
  }
}
