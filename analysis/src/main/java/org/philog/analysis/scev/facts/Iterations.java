package org.philog.analysis.scev.facts;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Rewriter;
import org.philog.analysis.scev.flow.Loop;

/**
 * Moves an expression to another iteration of a loop. Null where it varies other than by
 * recurrences.
 */
public final class Iterations extends Rewriter {
  private enum Iteration {
    FIRST,
    PREVIOUS,
    NEXT
  }

  private final Loop loop;
  private final Iteration iteration;
  private boolean irregular;

  private Iterations(Algebra algebra, Loop loop, Iteration iteration) {
    super(algebra);
    this.loop = loop;
    this.iteration = iteration;
  }

  public static @Nullable Expr first(Algebra algebra, Expr expr, Loop loop) {
    return new Iterations(algebra, loop, Iteration.FIRST).move(expr);
  }

  public static @Nullable Expr previous(Algebra algebra, Expr expr, Loop loop) {
    return new Iterations(algebra, loop, Iteration.PREVIOUS).move(expr);
  }

  public static @Nullable Expr next(Algebra algebra, Expr expr, Loop loop) {
    return new Iterations(algebra, loop, Iteration.NEXT).move(expr);
  }

  /**
   * The invariant that is gained in each iteration. For what evolves in a nested loop, iterations
   * of that loop with the same number are compared.
   */
  public static @Nullable Expr stride(Algebra algebra, Expr expr, Loop loop) {
    if (expr.isInvariantIn(loop)) {
      return algebra.constant(expr.width(), 0);
    }
    if (!(expr instanceof Recurrence recurrence) || !loop.contains(recurrence.loop())) {
      return null;
    }
    if (recurrence.loop().equals(loop)) {
      return recurrence.isAffine() ? recurrence.firstStep() : null;
    }
    return recurrence.isAffine() && recurrence.firstStep().isInvariantIn(loop)
        ? stride(algebra, recurrence.start(), loop)
        : null;
  }

  private @Nullable Expr move(Expr expr) {
    Expr moved = rewrite(expr);
    return irregular ? null : moved;
  }

  @Override
  protected Expr visit(Expr expr) {
    if (expr.isInvariantIn(loop)) {
      return expr;
    }
    if (expr instanceof Recurrence recurrence && recurrence.loop().equals(loop)) {
      return switch (iteration) {
        case FIRST -> recurrence.start();
        case NEXT -> algebra.next(recurrence);
        case PREVIOUS -> back(recurrence);
      };
    }
    irregular |= expr instanceof Recurrence || expr.operands().isEmpty();
    return irregular ? expr : rewriteOperands(expr);
  }

  private Expr back(Recurrence recurrence) {
    List<Expr> operands = new ArrayList<>(recurrence.operands());
    for (int i = operands.size() - 2; i >= 0; i--) {
      operands.set(i, algebra.subtract(operands.get(i), operands.get(i + 1)));
    }
    return algebra.recurrence(operands, loop);
  }
}
