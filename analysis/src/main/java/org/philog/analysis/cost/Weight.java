package org.philog.analysis.cost;

/**
 * What some code weighs once LLVM has inlined.
 *
 * @param calls those that stay calls
 * @param work of one run
 * @param folded the work that constant arguments have saved in one run
 */
record Weight(double size, double calls, double work, double folded) {
  static final Weight NONE = new Weight(0, 0, 0, 0);

  Weight plus(Weight other) {
    return new Weight(
        size + other.size, calls + other.calls, work + other.work, folded + other.folded);
  }

  /** The same code, run so often. */
  Weight times(double runs) {
    return new Weight(size, calls, work * runs, folded * runs);
  }

  Weight bounded() {
    return new Weight(bounded(size), bounded(calls), bounded(work), bounded(folded));
  }

  private static double bounded(double amount) {
    return Math.max(0, Math.min(Frequencies.MOST, amount));
  }
}
