package org.philog.engine.table;

/** A constraint that decides, row by row, what enters a relation. */
interface Admission {
  void offer(long[] batch, int from, RowLayout into);
}
