package org.philog.engine.plan;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Term;
import org.philog.engine.table.Columns;
import org.philog.engine.table.Version;

/**
 * How many bindings a goal is likely to give for each one that reaches it.
 *
 * <p>A probe gives its key's group if the key is there. A variable is taken to range over the most
 * values that any of its columns has, which makes that chance a ratio of two counts.
 */
final class Estimates {
  private static final double UNKNOWN_RANGE = 16;
  private static final double LEAST_CHANCE = 0.001;

  private final List<Goal> goals;
  private double[] domains = new double[0];

  /** {@code goals} is the whole body. */
  Estimates(List<Goal> goals) {
    this.goals = List.copyOf(goals);
  }

  /** Rows that the loop of a generator goes through. */
  double fanOut(Goal goal, BitSet bound) {
    if (goal instanceof Goal.Range range) {
      return range.range.kind() != Kind.FLOAT
              && range.range.from() instanceof Term.Constant from
              && range.range.to() instanceof Term.Constant to
          ? Math.abs((double) to.bits() - (double) from.bits()) + 1
          : UNKNOWN_RANGE;
    }
    Goal.Atom atom = (Goal.Atom) goal;
    if (atom.version == Version.DELTA) {
      return (double) atom.table.deltaSize();
    }
    BitSet given = atom.givenColumns(bound);
    double rows = atom.table.statistics().groupSize(given);
    Limits limits = Limits.find(atom, goals, bound);
    return (limits == null ? rows : limits.narrow(rows)) * chance(atom, given);
  }

  /** The share of bindings that a ready goal lets through. */
  double selectivity(Goal goal, BitSet bound) {
    if (goal instanceof Goal.Atom atom) {
      BitSet given = atom.givenColumns(bound);
      return chance(atom, given) * (given.cardinality() > 1 ? 0.5 : 1);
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
    return 2.0 * (double) atom.table.size();
  }

  private double chance(Goal.Atom atom, BitSet given) {
    double chance = 1;
    for (int column = given.nextSetBit(0); column >= 0; column = given.nextSetBit(column + 1)) {
      int variable = atom.variableAt[column];
      if (variable >= 0) {
        chance *= Math.min(1, atom.table.statistics().distinctValues(column) / domain(variable));
      }
    }
    return Math.max(chance, LEAST_CHANCE);
  }

  private double domain(int variable) {
    if (variable >= domains.length) {
      domains = Arrays.copyOf(domains, variable + 8);
    }
    if (domains[variable] == 0) {
      double most = 1;
      for (Goal goal : goals) {
        if (goal instanceof Goal.Atom atom && atom.variables.get(variable)) {
          most = Math.max(most, atom.table.statistics().distinctValues(atom.columnOf(variable)));
        }
      }
      domains[variable] = most;
    }
    return domains[variable];
  }
}
