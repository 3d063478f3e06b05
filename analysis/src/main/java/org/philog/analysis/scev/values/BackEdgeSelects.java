package org.philog.analysis.scev.values;

import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Rewriter;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Branch;
import org.philog.ir.Select;
import org.philog.ir.Value;

/** Simplifies a value that matters only on the back edge, where the latch's condition is known. */
final class BackEdgeSelects extends Rewriter {
  private final ValueSession session;
  private final Value condition;
  private final boolean holds;

  private BackEdgeSelects(ValueSession session, Value condition, boolean holds) {
    super(session.algebra);
    this.session = session;
    this.condition = condition;
    this.holds = holds;
  }

  static Expr resolve(ValueSession session, Expr next, Loop loop) {
    if (loop.latches().size() != 1
        || !(loop.commonLatch().block().terminator() instanceof Branch latch)
        || !latch.isConditional()
        || latch.ifTrue().equals(latch.ifFalse())) {
      return next;
    }
    boolean holds = latch.ifTrue().equals(loop.header().block());
    return new BackEdgeSelects(session, latch.condition(), holds).rewrite(next);
  }

  @Override
  protected Expr visit(Expr expr) {
    if (!(expr instanceof Unknown unknown)) {
      return rewriteOperands(expr);
    }
    if (unknown.value().equals(condition)) {
      return algebra.constant(1, holds ? 1 : 0);
    }
    return unknown.value() instanceof Select select && select.condition().equals(condition)
        ? session.values.of(holds ? select.ifTrue() : select.ifFalse())
        : expr;
  }
}
