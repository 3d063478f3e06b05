package org.philog.engine.eval;

/**
 * When the evaluator turns to what pays only on large work. None of them changes an answer.
 *
 * @param firstReview the rows at which a table's layout is first reviewed
 * @param rowsPerShare the fewest rows of a light outer loop that a thread takes at a time
 * @param aloneNanos how long a rule runs before other threads join it
 * @param warmUpNanos how long, in a new JVM, the other cores are left to the JIT compiler
 * @param roundsBeforeSweep how many rounds in a row must change most keys before a {@link Sweep}
 * @param workBeforeCheck the steps after which a plan is first compared with its estimates
 * @param workWorthAClass the steps after which a plan is no longer interpreted
 */
record Thresholds(
    int firstReview,
    int rowsPerShare,
    long aloneNanos,
    long warmUpNanos,
    int roundsBeforeSweep,
    long workBeforeCheck,
    long workWorthAClass) {
  static final Thresholds MEASURED =
      new Thresholds(8192, 128, 1_000_000, 30_000_000, 3, 500_000, 200_000);
}
