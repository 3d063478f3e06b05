package org.philog.engine.eval;

/** Takes rows from one thread. Duplicates are dropped. */
public interface RowSink {
  /** Copies the row, so the caller may reuse the array. */
  void add(long... row);
}
