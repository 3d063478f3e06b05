package org.philog.engine.value;

/** Multiplicative hashing for open-addressed tables. */
public final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  /** Adds a value to a running hash, which starts at 0. */
  public static long combine(long hash, long value) {
    long product = (hash + value) * GOLDEN_RATIO;
    return product ^ product >>> 32;
  }

  /** A hash whose low bits depend on every bit of the value. */
  public static int spread(long value) {
    return (int) ((value ^ value >>> 32) * GOLDEN_RATIO >>> 32);
  }
}
