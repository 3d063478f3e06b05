package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.table.Version;

/**
 * Searches for the order of loops that makes the fewest bindings.
 *
 * <p>The search is depth first, tries the narrowest loop first, and drops a prefix that already
 * costs more than the best whole order. Past a budget it keeps the best that it has.
 */
final class JoinOrder {
  private static final int BUDGET = 60;

  private final Estimates estimates;
  private final double indexWeight;
  private final List<Goal> prefix = new ArrayList<>();
  private final List<BitSet> prefixKeys = new ArrayList<>();
  private List<Goal> best = List.of();
  private double bestCost = Double.POSITIVE_INFINITY;
  private int budget;

  /** {@code indexWeight} is the share of an index's cost that this run has to bear. */
  JoinOrder(Estimates estimates, double indexWeight) {
    this.estimates = estimates;
    this.indexWeight = indexWeight;
  }

  /**
   * The atoms and ranges that need a loop, in order, given that {@code rows} bindings reach them.
   */
  List<Goal> search(List<Goal> goals, BitSet bound, double rows) {
    extend(new ArrayList<>(goals), Variables.copy(bound), rows, 0);
    return best;
  }

  /** The cost of the best order, which starts with the delta if there is one. */
  double cost(List<Goal> goals) {
    search(goals, new BitSet(), 1);
    return bestCost;
  }

  /** Whether a loop can start for a goal. */
  static boolean canGenerate(Goal goal, BitSet bound) {
    return goal instanceof Goal.Atom
        || (goal instanceof Goal.Range range && Variables.within(range.inputs, bound));
  }

  private void extend(List<Goal> goals, BitSet bound, double reaching, double spent) {
    double rows = reaching;
    double cost = spent;
    for (int at = 0; at < goals.size(); at++) {
      Goal goal = goals.get(at);
      if (goal.isReady(bound)) {
        cost +=
            goal instanceof Goal.Atom atom ? rows + indexCost(atom, bound) : rows * goal.rank() / 2;
        rows *= estimates.selectivity(goal, bound);
        bound.or(goal.variables);
        goals.remove(at);
        at = -1;
      }
    }
    if (cost >= bestCost && !best.isEmpty()) {
      return;
    }
    List<Goal> candidates = new ArrayList<>();
    double[] fanOuts = new double[goals.size()];
    Goal delta = null;
    for (Goal goal : goals) {
      delta = goal instanceof Goal.Atom atom && atom.version == Version.DELTA ? atom : delta;
    }
    for (Goal goal : delta == null ? goals : List.of(delta)) {
      if (canGenerate(goal, bound)) {
        insertByFanOut(goal, estimates.fanOut(goal, bound), candidates, fanOuts);
      }
    }
    if (candidates.isEmpty()) {
      best = List.copyOf(prefix);
      bestCost = cost;
    }
    for (int at = 0; at < candidates.size() && (at == 0 || prefix.isEmpty() || budget > 0); at++) {
      // Each first loop gets its own share, since that choice matters most.
      budget = prefix.isEmpty() ? BUDGET / candidates.size() : budget - 1;
      tryNext(candidates.get(at), fanOuts[at], goals, bound, rows, cost);
    }
  }

  private void tryNext(
      Goal next, double fanOut, List<Goal> goals, BitSet bound, double rows, double cost) {
    double index = next instanceof Goal.Atom atom ? indexCost(atom, bound) : 0;
    List<Goal> rest = new ArrayList<>(goals);
    rest.remove(next);
    BitSet nowBound = Variables.copy(bound);
    nowBound.or(next.variables);
    prefix.add(next);
    prefixKeys.add(next instanceof Goal.Atom atom ? atom.givenColumns(bound) : new BitSet());
    extend(rest, nowBound, rows * fanOut, cost + index + rows + rows * fanOut / 2);
    prefix.remove(prefix.size() - 1);
    prefixKeys.remove(prefixKeys.size() - 1);
  }

  /** An index that an earlier loop has paid for is free. */
  private double indexCost(Goal.Atom atom, BitSet bound) {
    for (int at = 0; at < prefix.size(); at++) {
      if (prefix.get(at) instanceof Goal.Atom earlier
          && earlier.table == atom.table
          && prefixKeys.get(at).equals(atom.givenColumns(bound))) {
        return 0;
      }
    }
    return indexWeight * estimates.indexCost(atom, bound);
  }

  private static void insertByFanOut(
      Goal goal, double fanOut, List<Goal> sorted, double[] fanOuts) {
    int at = sorted.size();
    for (; at > 0 && fanOuts[at - 1] > fanOut; at--) {
      fanOuts[at] = fanOuts[at - 1];
    }
    fanOuts[at] = fanOut;
    sorted.add(at, goal);
  }
}
