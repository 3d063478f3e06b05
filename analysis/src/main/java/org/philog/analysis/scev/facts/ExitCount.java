package org.philog.analysis.scev.facts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;

/**
 * How many back edges a loop takes before one test makes it leave, if no other does so earlier.
 *
 * @param exact the number, which is unsigned; null where it is unknown
 * @param max a bound on that number; null where there is none
 * @param reason why the number is unknown; null where it is known
 */
public record ExitCount(@Nullable Expr exact, @Nullable Bits max, @Nullable Reason reason) {
  public static final ExitCount NEVER = unknown(Reason.NO_EXIT);

  public static ExitCount unknown(Reason reason) {
    return new ExitCount(null, null, reason);
  }

  /** Whether the test never makes the loop leave. */
  public boolean isNever() {
    return reason == Reason.NO_EXIT;
  }

  /** With a second bound, of any width. */
  public ExitCount atMost(@Nullable Bits bound) {
    if (bound == null || max == null) {
      return bound == null ? this : new ExitCount(exact, bound, reason);
    }
    int width = Math.max(bound.width(), max.width());
    return new ExitCount(
        exact, max.resize(width, false).min(bound.resize(width, false), false), reason);
  }
}
