package org.philog.analysis.scev.expr;

/** Bit flags that say in which ways an addition, a product or a recurrence never wraps. */
public final class NoWrap {
  public static final int NONE = 0;

  /** {@code nuw}: the result on unsigned operands fits the unsigned range. */
  public static final int UNSIGNED = 1;

  /** {@code nsw}: the result on signed operands fits the signed range. */
  public static final int SIGNED = 2;

  /** {@code nusw}: an unsigned value moved by a signed step stays in the unsigned range. */
  public static final int SIGNED_STEP = 4;

  /** {@code nw}: a recurrence, moving by its signed step, never gets back round to its start. */
  public static final int SELF = 8;

  private NoWrap() {}

  public static int of(boolean signed) {
    return signed ? SIGNED : UNSIGNED;
  }

  /** Whether {@code flags} holds any of {@code wanted}. */
  public static boolean has(int flags, int wanted) {
    return (flags & wanted) != 0;
  }
}
