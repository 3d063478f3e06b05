package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.philog.analysis.scev.bits.Comparison;

/** Folds minima and maxima, by dropping the operands that can never decide the result. */
final class Extrema {
  /** Above this many operands, they are not compared in pairs. */
  private static final int MAX_COMPARED = 16;

  private final Algebra algebra;
  private final Oracle oracle;

  Extrema(Algebra algebra, Oracle oracle) {
    this.algebra = algebra;
    this.oracle = oracle;
  }

  Expr of(Kind kind, List<Expr> operands) {
    Set<Expr> distinct = new LinkedHashSet<>();
    for (Expr operand : Polynomials.flatten(kind, operands)) {
      distinct.add(algebra.toInteger(operand));
    }
    List<Expr> kept = new ArrayList<>(distinct);
    if (kind == Kind.UMIN_SEQ) {
      return sequential(kept);
    }
    kept.sort(Order.CANONICAL);
    if (kept.size() <= MAX_COMPARED) {
      for (int i = kept.size() - 1; i >= 0; i--) {
        if (isRedundant(kind, kept, i, kept.size())) {
          kept.remove(i);
        }
      }
    }
    return algebra.sortedNode(kind, kept);
  }

  /** Whether another of the first {@code rivals} operands always wins against operand i. */
  private boolean isRedundant(Kind kind, List<Expr> operands, int i, int rivals) {
    Expr loser = operands.get(i);
    Comparison wins = Comparison.ordered(kind.isMin(), false, kind.isSigned());
    Kind opposite = Kind.extremum(kind.isMin(), kind.isSigned());
    for (int j = 0; j < rivals; j++) {
      Expr rival = operands.get(j);
      if (j != i
          && (oracle.range(rival).always(wins, oracle.range(loser))
              || (loser.kind() == opposite && loser.operands().contains(rival)))) {
        return true;
      }
    }
    return false;
  }

  /** Order matters only where an operand that may be zero shields one that may be poison. */
  private Expr sequential(List<Expr> operands) {
    List<Expr> kept = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Expr operand = operands.get(i);
      if (operands.size() <= MAX_COMPARED && isRedundant(Kind.UMIN, operands, i, i)) {
        continue;
      }
      int last = kept.size() - 1;
      if (last >= 0 && (operand instanceof Constant || oracle.range(kept.get(last)).isNonZero())) {
        kept.set(last, algebra.min(kept.get(last), operand, false));
      } else {
        kept.add(operand);
      }
    }
    return kept.size() == 1 ? kept.get(0) : algebra.node(Kind.UMIN_SEQ, kept.get(0).width(), kept);
  }
}
