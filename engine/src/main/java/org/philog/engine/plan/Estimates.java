package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Term;
import org.philog.engine.table.Columns;
import org.philog.engine.table.Statistics;
import org.philog.engine.table.Version;

/**
 * How many bindings a goal is likely to give for each one that reaches it.
 *
 * <p>Each given column of an atom has a source: a constant, or an atom that was joined before. The
 * samples of the two tables show how many rows the source's keys find. What a plan was seen to
 * give, where that is more, overrules the samples.
 */
final class Estimates {
  private static final double UNKNOWN_RANGE = 16;
  private static final double LEAST_CHANCE = 0.001;

  /** Keys from different sources are seldom independent, so together they gain at most this. */
  private static final double LEAST_JOINT_SHARE = 0.25;

  /** Of the atoms that could be a variable's source, so many are compared. */
  private static final int MOST_SOURCES = 3;

  private final RuleContext rule;
  private final List<List<Goal>> users = new ArrayList<>();
  private final List<Goal> tests = new ArrayList<>();
  private final Map<List<Object>, Double> joins = new HashMap<>();
  private double[] domains = new double[0];

  /** {@code goals} is the whole body. */
  Estimates(RuleContext rule, List<Goal> goals) {
    this.rule = rule;
    for (Goal goal : goals) {
      BitSet variables = goal.variables;
      for (int each = variables.nextSetBit(0); each >= 0; each = variables.nextSetBit(each + 1)) {
        while (users.size() <= each) {
          users.add(new ArrayList<>(2));
        }
        users.get(each).add(goal);
      }
      if (goal instanceof Goal.Test) {
        tests.add(goal);
      }
    }
  }

  /** The goals that have a variable. */
  List<Goal> users(int variable) {
    return variable < users.size() ? users.get(variable) : List.of();
  }

  /**
   * Entries that the loop of a generator goes through. A set that moves whole counts once.
   *
   * @param joined the numbers of the atoms that came before
   */
  double fanOut(Goal goal, BitSet bound, BitSet joined) {
    if (goal instanceof Goal.Range range) {
      return range.range.kind() != Kind.FLOAT
              && range.range.from() instanceof Term.Constant from
              && range.range.to() instanceof Term.Constant to
          ? Math.abs((double) to.bits() - (double) from.bits()) + 1
          : UNKNOWN_RANGE;
    }
    Goal.Atom atom = (Goal.Atom) goal;
    boolean wholeSets = readsWholeSets(atom, bound);
    if (atom.version == Version.DELTA) {
      return wholeSets ? atom.table.changedKeys() : (double) atom.table.deltaSize();
    }
    BitSet given = atom.givenColumns(bound);
    double rows = matches(atom, given, joined);
    Limits limits = Limits.find(atom, tests, bound);
    if (limits != null) {
      rows = limits.narrow(rows);
    } else if (wholeSets && rows > 1) {
      rows = Math.max(1, rows * atom.table.keys() / (double) Math.max(1, atom.table.size()));
    }
    return Math.max(rows, rule.feedback.fanOut(atom.number, given));
  }

  /** The share of bindings that a ready goal lets through. */
  double selectivity(Goal goal, BitSet bound, BitSet joined) {
    if (goal instanceof Goal.Atom atom) {
      BitSet given = atom.givenColumns(bound);
      return Math.min(
          1, Math.max(matches(atom, given, joined), rule.feedback.fanOut(atom.number, given)));
    }
    return Variables.within(goal.variables, bound) ? 0.5 : 1;
  }

  /** What it costs to build the index that an atom would need, in units of one probe. */
  double indexCost(Goal.Atom atom, BitSet bound) {
    BitSet given = atom.givenColumns(bound);
    if (given.isEmpty()
        || atom.version == Version.DELTA
        || atom.table.hasIndex(Columns.toArray(given))) {
      return 0;
    }
    // One column is mostly indexed by its values, without hashing.
    return (given.cardinality() == 1 ? 1.0 : 2.5) * (double) atom.table.size();
  }

  /** Whether the atom's table is stored as sets that no other goal looks into. */
  private boolean readsWholeSets(Goal.Atom atom, BitSet bound) {
    int column = atom.table.setColumn();
    if (column < 0 || atom.terms.get(column) instanceof Term.Wildcard) {
      return column >= 0;
    }
    int variable = atom.variableAt[column];
    return variable >= 0 && !bound.get(variable) && users(variable).size() == 1;
  }

  /** The rows that agree with a binding in the given columns. */
  private double matches(Goal.Atom atom, BitSet given, BitSet joined) {
    Statistics statistics = atom.table.statistics();
    double group = statistics.groupSize(given);
    if (given.isEmpty()) {
      return group;
    }
    double size = statistics.groupSize(new BitSet());
    double independent = size;
    double present = 1;
    for (BitSet left = Variables.copy(given); !left.isEmpty(); ) {
      double rows = takeSource(atom, left, joined);
      independent *= Math.min(1, rows / size);
      present *= Math.min(1, rows);
      group = Math.min(group, Math.max(1, rows));
    }
    double most = group * present;
    double share = Math.max(LEAST_JOINT_SHARE, Math.min(1, Math.sqrt(independent / most)));
    return Math.max(most * share, LEAST_CHANCE);
  }

  /**
   * Removes from {@code left} the columns that one source gives, and says how many rows they find.
   */
  private double takeSource(Goal.Atom atom, BitSet left, BitSet joined) {
    int first = left.nextSetBit(0);
    if (atom.variableAt[first] < 0) {
      return takeConstants(atom, left);
    }
    BitSet taken = new BitSet();
    taken.set(first);
    double fewest = Double.POSITIVE_INFINITY;
    int sources = 0;
    for (int each = joined.nextSetBit(0); each >= 0; each = joined.nextSetBit(each + 1)) {
      Goal.Atom source = rule.atoms.get(each);
      if (source.variables.get(atom.variableAt[first]) && sources++ < MOST_SOURCES) {
        BitSet shared = sharedColumns(atom, left, source);
        double rows = rowsFor(atom, shared, source);
        taken = rows < fewest ? shared : taken;
        fewest = Math.min(rows, fewest);
      }
    }
    left.andNot(taken);
    return sources == 0 ? guess(atom, taken) : fewest;
  }

  private double takeConstants(Goal.Atom atom, BitSet left) {
    BitSet constant = new BitSet();
    for (int column = left.nextSetBit(0); column >= 0; column = left.nextSetBit(column + 1)) {
      constant.set(column, atom.variableAt[column] < 0);
    }
    left.andNot(constant);
    int[] columns = Columns.toArray(constant);
    long[] values = new long[columns.length];
    for (int at = 0; at < values.length; at++) {
      values[at] = Terms.valueOf(atom.terms.get(columns[at]), rule.symbols);
    }
    return atom.table.statistics().rowsWith(columns, values);
  }

  private static BitSet sharedColumns(Goal.Atom atom, BitSet among, Goal.Atom source) {
    BitSet shared = new BitSet();
    for (int column = among.nextSetBit(0); column >= 0; column = among.nextSetBit(column + 1)) {
      shared.set(
          column, atom.variableAt[column] >= 0 && source.variables.get(atom.variableAt[column]));
    }
    return shared;
  }

  private double rowsFor(Goal.Atom atom, BitSet shared, Goal.Atom source) {
    List<Object> join = List.of(atom, shared, source);
    Double known = joins.get(join);
    if (known == null) {
      int[] columns = Columns.toArray(shared);
      int[] theirs = new int[columns.length];
      for (int at = 0; at < columns.length; at++) {
        theirs[at] = source.columnOf(atom.variableAt[columns[at]]);
      }
      known =
          atom.table
              .statistics()
              .rowsFor(columns, source.table.statistics(), theirs, guess(atom, shared));
      joins.put(join, known);
    }
    return known;
  }

  /**
   * The textbook estimate: a key's group if the key is there, where a variable ranges over the most
   * values that any of its columns has.
   */
  private double guess(Goal.Atom atom, BitSet columns) {
    Statistics statistics = atom.table.statistics();
    double chance = 1;
    for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
      chance *= Math.min(1, statistics.distinctValues(column) / domain(atom.variableAt[column]));
    }
    return statistics.groupSize(columns) * Math.max(chance, LEAST_CHANCE);
  }

  private double domain(int variable) {
    if (variable >= domains.length) {
      domains = Arrays.copyOf(domains, variable + 8);
    }
    if (domains[variable] == 0) {
      double most = 1;
      for (Goal goal : users(variable)) {
        if (goal instanceof Goal.Atom atom) {
          most = Math.max(most, atom.table.statistics().distinctValues(atom.columnOf(variable)));
        }
      }
      domains[variable] = most;
    }
    return domains[variable];
  }
}
