package org.philog.engine.store;

import java.util.Arrays;

/** The values of a set, spelled out so that a plain loop can take them. */
public final class ValueList {
  /**
   * Times a power of two, its top six bits differ for each. The quick JIT has no instruction for
   * this.
   */
  private static final long DE_BRUIJN = 0x03f79d71b4cb0a89L;

  private static final byte[] BIT_AT = new byte[Long.SIZE];

  static {
    for (byte bit = 0; bit < Long.SIZE; bit++) {
      BIT_AT[(int) ((DE_BRUIJN << bit) >>> 58)] = bit;
    }
  }

  private long[] values = new long[128];
  private int count;

  /** Replaces the contents, and returns how many values there are. */
  public int load(ValueSet set) {
    count = 0;
    long[] table = set.table;
    if (set.isDense()) {
      for (int at = set.from; at < set.to; at++) {
        if (table[at] != 0) {
          spell(set.firstBlock + at, table[at]);
        }
      }
      return count;
    }
    spell(set.firstBlock, set.firstWord);
    for (int at = 0; set.to > 0 && at < table.length; at += 2) {
      if (table[at + 1] != 0) {
        spell(table[at], table[at + 1]);
      }
    }
    return count;
  }

  private void spell(long block, long word) {
    if (count + Long.SIZE > values.length) {
      values = Arrays.copyOf(values, 2 * values.length);
    }
    long[] into = values;
    int end = count;
    for (long left = word; left != 0; left &= left - 1) {
      into[end++] = (block << 6) + BIT_AT[(int) (((left & -left) * DE_BRUIJN) >>> 58)];
    }
    count = end;
  }

  /** Valid until the next {@link #load}. */
  public long[] values() {
    return values;
  }
}
