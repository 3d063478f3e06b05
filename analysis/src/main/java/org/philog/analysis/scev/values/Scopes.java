package org.philog.analysis.scev.values;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Rewriter;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;

/**
 * Replaces what evolves in loops that have ended by its value in their last iteration, where known.
 */
public final class Scopes extends Rewriter {
  private final ValueSession session;
  private final @Nullable Loop scope;

  private Scopes(ValueSession session, @Nullable Loop scope) {
    super(session.algebra);
    this.session = session;
    this.scope = scope;
  }

  /** The expression as seen from within {@code scope}; null is outside all loops. */
  public static Expr at(ValueSession session, Expr expr, @Nullable Loop scope) {
    Expr seen = new Scopes(session, scope).rewrite(expr);
    return Values.isTooLarge(seen) ? expr : seen;
  }

  @Override
  protected Expr visit(Expr expr) {
    if (expr instanceof Unknown unknown) {
      return simulated(unknown);
    }
    Expr last = null;
    if (expr instanceof Recurrence recurrence && !recurrence.loop().contains(scope)) {
      Expr count = session.count(recurrence.loop()).backedges();
      last = count == null ? null : algebra.atIteration(recurrence, count);
    }
    if (last == null || Values.isTooLarge(last) || !session.enter()) {
      Expr rebuilt = rewriteOperands(expr);
      return Values.isTooLarge(rebuilt) ? expr : rebuilt;
    }
    last = rewrite(last);
    session.leave();
    return last;
  }

  private Expr simulated(Unknown unknown) {
    Site home = session.flow.home(unknown.value());
    Loop loop = home == null ? null : home.loop();
    if (loop == null || loop.contains(scope) || unknown.isPointer()) {
      return unknown;
    }
    Expr last =
        session.count(loop).backedges() instanceof Constant count
            ? Simulation.valueOnIteration(session, unknown.value(), loop, count.value())
            : null;
    return last == null ? unknown : last;
  }
}
