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
  /** Keeps products finite, so that the orders of a long body can still be compared. */
  static final double MOST_BINDINGS = 1e30;

  /** Detours from the narrowest loop, in all. */
  private static final int BUDGET = 60;

  /** A longer body gets fewer detours, as each costs the square of its length. */
  private static final int FULL_BUDGET_UP_TO = 16;

  private final RuleContext rule;
  private final Estimates estimates;
  private final double indexWeight;
  private final List<Goal> prefix = new ArrayList<>();
  private final List<BitSet> prefixKeys = new ArrayList<>();
  private BitSet joined = new BitSet();
  private List<Goal> best = List.of();
  private double bestCost = Double.POSITIVE_INFINITY;
  private int budget;
  private int wholeBudget;

  JoinOrder(RuleContext rule, Estimates estimates) {
    this.rule = rule;
    this.estimates = estimates;
    // A recursive rule spreads the cost of an index over many rounds.
    this.indexWeight = rule.recursive ? 0.1 : 1;
  }

  /**
   * The atoms and ranges that need a loop, in order, given that {@code rows} bindings reach them.
   */
  List<Goal> search(List<Goal> goals, BitSet bound, BitSet before, double rows) {
    joined.or(before);
    double length = Math.max(1, goals.size() / (double) FULL_BUDGET_UP_TO);
    wholeBudget = (int) (BUDGET / length / length);
    extend(new ArrayList<>(goals), Variables.copy(bound), rows, 0);
    return best;
  }

  /** The cost of the best order, which starts with the delta if there is one. */
  double cost(List<Goal> goals) {
    search(goals, new BitSet(), new BitSet(), 1);
    return bestCost;
  }

  /** Whether a loop can start for a goal. */
  static boolean canGenerate(Goal goal, BitSet bound) {
    return goal instanceof Goal.Atom
        || (goal instanceof Goal.Range range && Variables.within(range.inputs, bound));
  }

  private void extend(List<Goal> goals, BitSet bound, double reaching, double spent) {
    rule.checkLimits.run();
    double rows = Math.min(reaching, MOST_BINDINGS);
    double cost = spent;
    for (int at = 0; at < goals.size(); at++) {
      Goal goal = goals.get(at);
      if (goal.isReady(bound)) {
        cost +=
            goal instanceof Goal.Atom atom ? rows + indexCost(atom, bound) : rows * goal.rank() / 2;
        rows *= estimates.selectivity(goal, bound, joined);
        bound.or(goal.variables);
        join(goal);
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
    // A long body has too many products to weigh, so it stays with the goals that are linked.
    boolean linkedOnly =
        goals.size() > FULL_BUDGET_UP_TO && delta == null && isAnyLinked(goals, bound);
    for (Goal goal : delta == null ? goals : List.of(delta)) {
      if (canGenerate(goal, bound) && (!linkedOnly || goal.variables.intersects(bound))) {
        insertByFanOut(goal, estimates.fanOut(goal, bound, joined), candidates, fanOuts);
      }
    }
    if (candidates.isEmpty()) {
      best = List.copyOf(prefix);
      bestCost = cost;
    }
    // Each first choice gets its own share, since that one matters most.
    boolean first = prefix.size() == (startsWithDelta() ? 1 : 0);
    int tried = first ? Math.min(candidates.size(), wholeBudget + 1) : candidates.size();
    for (int at = 0; at < tried && (at == 0 || first || budget > 0); at++) {
      budget = first ? wholeBudget / tried : budget - 1;
      tryNext(candidates.get(at), fanOuts[at], goals, bound, rows, cost);
    }
  }

  private static boolean isAnyLinked(List<Goal> goals, BitSet bound) {
    for (Goal goal : goals) {
      if (goal.variables.intersects(bound) && canGenerate(goal, bound)) {
        return true;
      }
    }
    return false;
  }

  private boolean startsWithDelta() {
    return !prefix.isEmpty()
        && prefix.get(0) instanceof Goal.Atom atom
        && atom.version == Version.DELTA;
  }

  private void tryNext(
      Goal next, double fanOut, List<Goal> goals, BitSet bound, double rows, double cost) {
    double index = next instanceof Goal.Atom atom ? indexCost(atom, bound) : 0;
    List<Goal> rest = new ArrayList<>(goals);
    rest.remove(next);
    BitSet nowBound = Variables.copy(bound);
    nowBound.or(next.variables);
    BitSet before = joined;
    joined = Variables.copy(before);
    join(next);
    prefix.add(next);
    prefixKeys.add(next instanceof Goal.Atom atom ? atom.givenColumns(bound) : new BitSet());
    extend(rest, nowBound, rows * fanOut, cost + index + rows + rows * fanOut / 2);
    prefix.remove(prefix.size() - 1);
    prefixKeys.remove(prefixKeys.size() - 1);
    joined = before;
  }

  private void join(Goal goal) {
    if (goal instanceof Goal.Atom atom) {
      joined.set(atom.number);
    }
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
    // A rule that has worked for as long as an index would take is likely to go on, and repay it.
    return indexWeight
        * Math.max(0, estimates.indexCost(atom, bound) - (double) rule.feedback.work());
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
