package org.philog.analysis.scev.expr;

import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;

/** What is true of an expression wherever it has a value. Folds that depend on it ask here. */
public interface Oracle {
  Range range(Expr expr);

  /** A number that divides the unsigned value; zero where the value is zero. */
  Bits multiple(Expr expr);

  /** Whether one {@link NoWrap} flag holds for a sum, a product or an affine recurrence. */
  boolean neverWraps(Expr expr, int flag);
}
