package org.philog.engine.table;

/** A constraint that decides, row by row, what enters a relation. */
interface Admission {
  /** Takes at most a writer's batch of rows, and may overwrite them. */
  void offer(long[] batch, int count, RowLayout into);

  /** A sweep has given each live row a new number, and each removed one -1. */
  default void renumber(int[] newNumbers) {}
}
