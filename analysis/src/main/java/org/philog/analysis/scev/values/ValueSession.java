package org.philog.analysis.scev.values;

import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Oracle;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.DataLayout;
import org.philog.ir.Phi;

/**
 * One function's analysis, as the layer that builds expressions sees it.
 *
 * <p>The layers need each other: folding needs ranges, ranges need counts, and counts need folded
 * expressions. So each layer's session extends the one below, and its abstract methods are all that
 * it asks of those above. A part that meets a question already being asked gives the weakest true
 * answer, so every cached result is true, if not always the best.
 */
public abstract class ValueSession implements Oracle {
  /** How deeply questions that follow the IR, not an expression, may nest. */
  private static final int MAX_NESTING = 24;

  public final Flow flow;
  public final DataLayout layout;
  public final Algebra algebra;
  public final Values values;
  public final Widening widening;
  public final ConditionReader reader;
  private int nesting;

  protected ValueSession(Flow flow) {
    this.flow = flow;
    layout = flow.function().module().dataLayout();
    algebra = new Algebra(this);
    values = new Values(this);
    widening = new Widening(this);
    reader = new ConditionReader(this);
  }

  /** Whether one more question may nest. If so, {@link #leave} must follow. */
  public final boolean enter() {
    if (nesting >= MAX_NESTING) {
      return false;
    }
    nesting++;
    return true;
  }

  public final void leave() {
    nesting--;
  }

  protected abstract LoopCount count(Loop loop);

  /** Drops the counts that name a phi which has since become a recurrence. */
  protected abstract void forgetCountsOf(Unknown placeholder);

  /** Says that a phi has been found to be this recurrence. */
  protected abstract void noteCounter(Recurrence recurrence, Phi phi);

  /** Says that {@code result} is {@code dividend urem divisor}, and returns it. */
  protected abstract Expr noteRemainder(Expr result, Expr dividend, Expr divisor);
}
