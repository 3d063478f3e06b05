package org.philog.engine.core;

import java.util.List;

/**
 * A declared relation.
 *
 * @param equivalence whether the rows are closed under reflexivity, symmetry and transitivity
 * @param choiceKeys sets of columns, on each of which no two rows may agree
 * @param latticeColumns columns whose values are joined among rows that agree on all the others
 * @param sizeLimit recursion stops once the relation has this many rows
 */
public record Relation(
    String name,
    List<Kind> columns,
    boolean equivalence,
    List<List<Integer>> choiceKeys,
    List<LatticeColumn> latticeColumns,
    long sizeLimit,
    Location location) {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /**
   * The limit of a relation whose rules read the iteration. It is never reached, but like any limit
   * it makes the evaluator keep to plain semi-naive iterations.
   */
  public static final long COUNTS_ITERATIONS = NO_LIMIT - 1;

  /**
   * A column of a lattice type, with the function that gives the least upper bound of two values.
   */
  public record LatticeColumn(int column, ExternalFunction join) {}

  /** A relation that is only a set of rows. */
  public static Relation plain(String name, List<Kind> columns, Location location) {
    return new Relation(name, columns, false, List.of(), List.of(), NO_LIMIT, location);
  }

  public int arity() {
    return columns.size();
  }
}
