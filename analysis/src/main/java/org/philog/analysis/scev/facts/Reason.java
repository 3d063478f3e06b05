package org.philog.analysis.scev.facts;

import java.util.Locale;

/** Why an exit, and so its loop, has no exact count. */
public enum Reason {
  /** No exit is ever taken. */
  NO_EXIT,
  /** Some iterations go round without passing this exit's test. */
  CONDITIONAL_EXIT,
  /** The exit is an exception, an indirect branch, or a switch that many values leave by. */
  UNSUPPORTED_EXIT,
  /** The test reads something that is not a recurrence, such as a load or a call. */
  DATA_DEPENDENT,
  /** A counter is compared with a bound that may change from one iteration to the next. */
  VARYING_BOUND,
  /** The test gives the same answer in every iteration, and it is not known which. */
  INVARIANT_TEST,
  /** The counter may wrap round, stand still or move away before it reaches its bound. */
  MAY_WRAP,
  /** The counter may step over the one value that ends the loop. */
  MAY_MISS,
  /** The counter is not linear, and its coefficients are not all constant. */
  NOT_LINEAR,
  /** The loop ends only when several tests agree. */
  JOINT_TESTS,
  /** The count passes a limit of size or nesting. */
  TOO_COMPLEX;

  /** The name used in relations, such as {@code may-wrap}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
