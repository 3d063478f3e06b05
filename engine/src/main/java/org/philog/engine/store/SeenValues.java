package org.philog.engine.store;

import java.util.Arrays;

/**
 * Values that have been seen, for threads that take no lock. It may forget a value, through a race
 * or for want of room, but never reports one that no thread has added.
 */
public final class SeenValues {
  private static final int FIRST_PLACES = 64;
  private static final int MOST_PLACES = 1 << 23;

  /** A longer search makes the table grow. */
  private static final int MOST_PROBES = 24;

  /** Marks a used place: a value is stored with these bits flipped. */
  private static final long USED = 0x5bd1e9955bd1e995L;

  private volatile long[] table = new long[FIRST_PLACES];

  /** Mixed twice, so that every bit depends on both ends of the value. */
  static long hash(long value) {
    long hash = Hashing.of(value);
    return Hashing.of(hash ^ (hash >>> 32));
  }

  /** Whether the value is new. */
  boolean add(long value, long hash) {
    long[] places = table;
    long stored = value ^ USED;
    int mask = places.length - 1;
    int first = Hashing.slot(hash, places.length);
    for (int at = first; at < first + MOST_PROBES; at++) {
      long found = places[at & mask];
      if (found == 0) {
        places[at & mask] = stored;
        return true;
      } else if (found == stored) {
        return false;
      }
    }
    if (places.length < MOST_PLACES) {
      grow(places);
      add(value, hash);
    } else {
      places[first] = stored;
    }
    return true;
  }

  private synchronized void grow(long[] full) {
    if (table != full) {
      return;
    }
    long[] larger = new long[full.length * (full.length < 1 << 18 ? 4 : 2)];
    for (long stored : full) {
      if (stored != 0) {
        int at = Hashing.slot(hash(stored ^ USED), larger.length);
        while (larger[at] != 0) {
          at = (at + 1) & (larger.length - 1);
        }
        larger[at] = stored;
      }
    }
    table = larger;
  }

  /** No other thread is adding. */
  void clear() {
    if (table.length > 16 * FIRST_PLACES) {
      table = new long[FIRST_PLACES];
    } else {
      Arrays.fill(table, 0);
    }
  }
}
