package org.philog.engine.eval;

import org.philog.engine.compile.Kernel;
import org.philog.engine.plan.Plan;
import org.philog.engine.table.Table;

/** Where the rows of a running rule go. */
interface Output {
  /** The table that they concern. */
  Table table();

  /** A plan is about to run, and with {@code once} only this time. */
  default void begin(Plan plan, boolean once) {}

  /** Whether a match that uses no new row would do harm, rather than only repeat a row. */
  default boolean needsExactDelta() {
    return true;
  }

  /**
   * Whether a row must come in the same round as in plain evaluation: for proofs and size limits.
   */
  default boolean roundsMatter() {
    return true;
  }

  /** Whether part of a run may be done again. */
  default boolean acceptsRepeats() {
    return true;
  }

  /** Gives a kernel its writer. {@code shared} says whether other threads write too. */
  void connect(Kernel kernel, int worker, boolean shared);

  /** Empties the writers. No kernel is running. */
  void flush();

  /** Whether the table has grown enough for its layout to be reviewed. Any thread may ask. */
  default boolean wantsReview() {
    return false;
  }

  /** Whether the layout changed, so that plans are out of date. No kernel is running. */
  default boolean review() {
    return false;
  }
}
