package org.philog.engine.store;

/** Multiplicative hashing for open-addressed tables. The high bits of a hash are its best. */
public final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  public static long of(long value) {
    return value * GOLDEN_RATIO;
  }

  /** The hash of {@code count} values. For one value it equals {@link #of(long)}. */
  public static long of(long[] values, int from, int count) {
    long hash = 0;
    for (int at = from; at < from + count; at++) {
      hash = ((hash ^ (hash >>> 29)) + values[at]) * GOLDEN_RATIO;
    }
    return hash;
  }

  /** Where probing starts in a table of so many slots. */
  public static int slot(long hash, int slots) {
    return (int) (((hash >>> 32) * slots) >>> 32);
  }
}
