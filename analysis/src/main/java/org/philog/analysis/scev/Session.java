package org.philog.analysis.scev;

import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Oracle;
import org.philog.analysis.scev.flow.Flow;
import org.philog.ir.DataLayout;

/**
 * The parts of one function's analysis. They need each other: folding needs ranges, ranges need
 * counts, and counts need folded expressions. A part that meets a question already being asked
 * gives the weakest true answer, so every cached result is true, if not always the best.
 */
final class Session implements Oracle {
  /** How deeply questions that follow the IR, not an expression, may nest. */
  private static final int MAX_NESTING = 24;

  final Flow flow;
  final DataLayout layout;
  final Algebra algebra;
  final Values values;
  final Widening widening;
  final Conditions conditions;
  final Bounds bounds;
  final Wrapping wrapping;
  final Counts counts;
  private int nesting;

  Session(Flow flow) {
    this.flow = flow;
    layout = flow.function().module().dataLayout();
    algebra = new Algebra(this);
    values = new Values(this);
    widening = new Widening(this);
    conditions = new Conditions(this);
    bounds = new Bounds(this);
    wrapping = new Wrapping(this);
    counts = new Counts(this);
  }

  /** Whether one more question may nest. If so, {@link #leave} must follow. */
  boolean enter() {
    if (nesting >= MAX_NESTING) {
      return false;
    }
    nesting++;
    return true;
  }

  void leave() {
    nesting--;
  }

  @Override
  public Range range(Expr expr) {
    return bounds.range(expr);
  }

  @Override
  public Bits multiple(Expr expr) {
    return bounds.multiple(expr);
  }

  @Override
  public boolean neverWraps(Expr expr, int flag) {
    return wrapping.holds(expr, flag);
  }
}
