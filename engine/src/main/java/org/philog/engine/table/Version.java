package org.philog.engine.table;

/** Which of a growing table's rows an atom reads. */
public enum Version {
  /** Every visible row. */
  ALL,
  /** The rows that the last round added. */
  DELTA,
  /** At least the rows from before the last round. */
  OLD
}
