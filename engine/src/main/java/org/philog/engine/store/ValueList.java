package org.philog.engine.store;

import java.util.Arrays;

/** The values of a set, spelled out so that a plain loop can take them. */
public final class ValueList {
  private long[] values = new long[128];
  private int count;

  /** Replaces the contents, and returns how many values there are. */
  public int load(ValueSet set) {
    count = 0;
    spell(set.firstBlock, set.firstWord);
    long[] pairs = set.table;
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] != 0) {
        spell(pairs[at], pairs[at + 1]);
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
      into[end++] = (block << 6) + Long.numberOfTrailingZeros(left);
    }
    count = end;
  }

  /** Valid until the next {@link #load}. */
  public long[] values() {
    return values;
  }
}
