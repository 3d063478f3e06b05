package org.philog.engine.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;
import org.philog.engine.store.Order;

/**
 * A relation's subsumptions, where they only compare each column of one row with the same column of
 * the other, and together form a strict partial order. Shortest paths, Pareto fronts and
 * lexicographic optima are of this kind. Which rows survive then does not depend on the order in
 * which they are compared, so a worse row can be turned away on arrival.
 */
public final class Dominance {
  private static final int MOST_COMPARED_COLUMNS = 4;

  // The ways in which the dominating row's value may stand to the dominated row's.
  private static final int BELOW = 1;
  private static final int SAME = 2;
  private static final int ABOVE = 4;

  // Only floats stand so: the two zeros differ in their bits, and NaN is not even equal to itself.
  private static final int EQUAL_FLOATS = 8;
  private static final int UNORDERED = 16;
  private static final int ANY = 31;

  /** The columns in which only rows that agree are compared. */
  final int[] keyColumns;

  private final int[] compared;
  private final Order[] orders;

  /** For each subsumption and column, the ways that it allows. */
  private final int[][] clauses;

  private Dominance(int[][] clauses, Order[] orders) {
    this.clauses = clauses;
    this.orders = orders;
    BitSet differing = new BitSet();
    for (int[] clause : clauses) {
      for (int column = 0; column < clause.length; column++) {
        if (clause[column] != SAME) {
          differing.set(column);
        }
      }
    }
    compared = Columns.toArray(differing);
    differing.flip(0, orders.length);
    keyColumns = Columns.toArray(differing);
  }

  /** Null if there are no subsumptions, or they are of another kind. */
  public static @Nullable Dominance of(Relation relation, List<Subsumption> subsumptions) {
    if (subsumptions.isEmpty()
        || relation.equivalence()
        || !relation.choiceKeys().isEmpty()
        || !relation.latticeColumns().isEmpty()) {
      return null;
    }
    Order[] orders = new Order[relation.arity()];
    int[][] clauses = new int[subsumptions.size()][relation.arity()];
    for (int at = 0; at < clauses.length; at++) {
      if (!read(subsumptions.get(at), clauses[at], orders)) {
        return null;
      }
    }
    // NaN could break a chain that goes from one subsumption to another.
    if (clauses.length > 1 && Arrays.asList(orders).contains(Order.FLOAT)) {
      return null;
    }
    Dominance dominance = new Dominance(clauses, orders);
    return dominance.compared.length <= MOST_COMPARED_COLUMNS && dominance.isStrictOrder()
        ? dominance
        : null;
  }

  private static boolean read(Subsumption subsumption, int[] ways, Order[] orders) {
    // A variable's column plus one, negated for the dominated row.
    Map<String, Integer> places = new HashMap<>();
    for (int column = 0; column < ways.length; column++) {
      Term lower = subsumption.dominated().terms().get(column);
      Term upper = subsumption.dominating().terms().get(column);
      boolean shared =
          lower instanceof Term.Variable one
              && upper instanceof Term.Variable other
              && one.name().equals(other.name());
      ways[column] = shared ? SAME : ANY;
      if (!place(upper, column + 1, places) || !(shared || place(lower, -column - 1, places))) {
        return false;
      }
    }
    for (Literal literal : subsumption.body()) {
      if (!(literal instanceof Literal.Comparison test && restrict(test, places, ways, orders))) {
        return false;
      }
    }
    return true;
  }

  private static boolean place(Term term, int place, Map<String, Integer> places) {
    return term instanceof Term.Wildcard
        || (term instanceof Term.Variable variable && places.put(variable.name(), place) == null);
  }

  private static boolean restrict(
      Literal.Comparison test, Map<String, Integer> places, int[] ways, Order[] orders) {
    int left =
        test.left() instanceof Term.Variable variable ? places.getOrDefault(variable.name(), 0) : 0;
    int right =
        test.right() instanceof Term.Variable variable
            ? places.getOrDefault(variable.name(), 0)
            : 0;
    if (left == 0 || left != -right) {
      return false;
    }
    int column = Math.abs(left) - 1;
    int less = left > 0 ? BELOW : ABOVE;
    Comparator comparator = test.comparator();
    if (comparator == Comparator.EQUAL) {
      ways[column] &= SAME;
      return true;
    }
    Order order = Columns.orderOf(comparator);
    if (order == null || (orders[column] != null && orders[column] != order)) {
      return false;
    }
    orders[column] = order;
    boolean strict =
        comparator == Comparator.LESS
            || comparator == Comparator.UNSIGNED_LESS
            || comparator == Comparator.FLOAT_LESS;
    ways[column] &= strict ? less : less | (order == Order.FLOAT ? EQUAL_FLOATS : SAME);
    return true;
  }

  /** Whether no two rows dominate each other, and a row dominates all that those below it do. */
  private boolean isStrictOrder() {
    List<int[]> dominating = new ArrayList<>();
    for (int code = 0; code < Math.pow(3, compared.length); code++) {
      int[] ways = new int[orders.length];
      boolean differs = false;
      for (int at = 0, left = code; at < compared.length; at++, left /= 3) {
        ways[compared[at]] = 1 << (left % 3);
        differs |= ways[compared[at]] != SAME;
      }
      if (differs && allowsOrdinary(ways)) {
        dominating.add(ways);
      }
    }
    for (int[] first : dominating) {
      for (int[] second : dominating) {
        if (!chains(first, second, new int[orders.length], 0, false)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether each way in which the ends of two steps can stand, from a column on, is dominance. */
  private boolean chains(int[] first, int[] second, int[] ends, int at, boolean differs) {
    if (at == compared.length) {
      return differs && allowsOrdinary(ends);
    }
    int column = compared[at];
    int both = first[column] | second[column];
    int possible =
        both == (BELOW | ABOVE) ? BELOW | SAME | ABOVE : both == SAME ? SAME : both & ~SAME;
    for (int way = BELOW; way <= ABOVE; way <<= 1) {
      ends[column] = way;
      if ((possible & way) != 0 && !chains(first, second, ends, at + 1, differs || way != SAME)) {
        return false;
      }
    }
    return true;
  }

  /** As {@link #allows}, where values that are the same are also equal. */
  private boolean allowsOrdinary(int[] ways) {
    int[] ordinary = ways.clone();
    for (int column : compared) {
      ordinary[column] |= ways[column] == SAME ? EQUAL_FLOATS : 0;
    }
    return allows(ordinary);
  }

  /** Whether a subsumption applies to rows whose compared columns stand in these ways. */
  private boolean allows(int[] ways) {
    for (int[] clause : clauses) {
      int at = 0;
      while (at < compared.length && (clause[compared[at]] & ways[compared[at]]) != 0) {
        at++;
      }
      if (at == compared.length) {
        return true;
      }
    }
    return false;
  }

  /** How two rows with the same key stand. */
  enum Outcome {
    LEFT_WINS,
    RIGHT_WINS,
    NEITHER
  }

  /** The left one wins if they are equal. {@code ways} is scratch space, as long as a row. */
  Outcome compare(long[] left, int leftFrom, long[] right, int rightFrom, int[] ways) {
    boolean equal = true;
    for (int column : compared) {
      long a = left[leftFrom + column];
      long b = right[rightFrom + column];
      equal &= a == b;
      ways[column] = way(orders[column], a, b);
    }
    if (equal || allows(ways)) {
      return Outcome.LEFT_WINS;
    }
    for (int column : compared) {
      int way = ways[column];
      ways[column] = way == BELOW ? ABOVE : way == ABOVE ? BELOW : way;
    }
    return allows(ways) ? Outcome.RIGHT_WINS : Outcome.NEITHER;
  }

  private static int way(@Nullable Order order, long left, long right) {
    if (order == Order.FLOAT) {
      double a = Double.longBitsToDouble(left);
      double b = Double.longBitsToDouble(right);
      return a < b
          ? BELOW
          : a > b ? ABOVE : (a == b ? EQUAL_FLOATS : UNORDERED) | (left == right ? SAME : 0);
    }
    long flip = order == Order.UNSIGNED ? Long.MIN_VALUE : 0;
    return left == right ? SAME : (left ^ flip) < (right ^ flip) ? BELOW : ABOVE;
  }
}
