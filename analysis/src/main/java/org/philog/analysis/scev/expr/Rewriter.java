package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Maps expressions to others, visiting each shared part once. */
public abstract class Rewriter {
  protected final Algebra algebra;
  private final Map<Expr, Expr> done = new HashMap<>();

  protected Rewriter(Algebra algebra) {
    this.algebra = algebra;
  }

  /** What replaces {@code expr}. To change only its parts, return {@link #rewriteOperands}. */
  protected abstract Expr visit(Expr expr);

  public final Expr rewrite(Expr expr) {
    Expr result = done.get(expr);
    if (result == null) {
      result = visit(expr);
      done.put(expr, result);
    }
    return result;
  }

  protected final Expr rewriteOperands(Expr expr) {
    List<Expr> operands = new ArrayList<>(expr.operands().size());
    for (Expr operand : expr.operands()) {
      operands.add(rewrite(operand));
    }
    return algebra.rebuild(expr, operands);
  }
}
