package org.philog.engine.plan;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Term;
import org.philog.engine.store.Order;
import org.philog.engine.table.Columns;

/**
 * Known values between which comparisons hold a free column of an atom, so that a search can
 * replace a scan.
 */
record Limits(int column, Order order, @Nullable Term low, @Nullable Term high) {
  /**
   * The limits of the most constrained column, or null. Only a finished table is worth sorting, and
   * never the pairs of an equivalence.
   */
  static @Nullable Limits find(Goal.Atom atom, List<Goal> goals, BitSet bound) {
    Limits best = null;
    boolean sortable = atom.table.isFinished() && !atom.table.relation().equivalence();
    for (int column = 0; sortable && column < atom.variableAt.length; column++) {
      int variable = atom.variableAt[column];
      Limits limits =
          variable < 0 || bound.get(variable) ? null : of(column, variable, goals, bound);
      if (limits != null && (best == null || (limits.isClosed() && !best.isClosed()))) {
        best = limits;
      }
    }
    return best;
  }

  private static @Nullable Limits of(int column, int variable, List<Goal> goals, BitSet bound) {
    Term low = null;
    Term high = null;
    Order found = null;
    for (Goal goal : goals) {
      if (goal instanceof Goal.Test test && test.effects == 0 && test.variables.get(variable)) {
        Order order = Columns.orderOf(test.comparator);
        if (order == null || (found != null && order != found)) {
          continue;
        }
        if (test.left instanceof Term.Variable && Variables.within(test.rightVariables, bound)) {
          high = test.right;
          found = order;
        } else if (test.right instanceof Term.Variable
            && Variables.within(test.leftVariables, bound)) {
          low = test.left;
          found = order;
        }
      }
    }
    return found == null ? null : new Limits(column, found, low, high);
  }

  boolean isClosed() {
    return low != null && high != null;
  }

  /**
   * How many of so many rows are taken to lie within the limits. Nothing tells how wide they are,
   * so this leans to many: an equality is the safer way in.
   */
  double narrow(double rows) {
    return isClosed() ? Math.max(Math.min(rows, Math.sqrt(rows)), rows / 32) : rows / 2;
  }
}
