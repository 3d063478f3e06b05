package org.philog.analysis.scev.ranges;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.values.ValueSession;
import org.philog.ir.Phi;

/** One function's analysis, as the layer of ranges and proofs sees it. */
public abstract class RangeSession extends ValueSession {
  public final Conditions conditions;
  public final Bounds bounds;
  public final Wrapping wrapping;
  public final LoopContexts contexts;

  protected RangeSession(Flow flow) {
    super(flow);
    conditions = new Conditions(this);
    bounds = new Bounds(this);
    wrapping = new Wrapping(this);
    contexts = new LoopContexts(this);
  }

  /** Null while the loop has not been counted. */
  protected abstract @Nullable LoopCount countIfSettled(Loop loop);

  @Override
  public final Range range(Expr expr) {
    return bounds.range(expr);
  }

  @Override
  public final Bits multiple(Expr expr) {
    return bounds.multiple(expr);
  }

  @Override
  public final boolean neverWraps(Expr expr, int flag) {
    return wrapping.holds(expr, flag);
  }

  @Override
  protected final void noteCounter(Recurrence recurrence, Phi phi) {
    wrapping.noteSource(recurrence, phi);
  }

  @Override
  protected final Expr noteRemainder(Expr result, Expr dividend, Expr divisor) {
    return bounds.noteRemainder(result, dividend, divisor);
  }
}
