package org.philog.engine.store;

/**
 * The hashes of some rows that are about to be looked up in a {@link RowStore}.
 *
 * <p>A lookup in a large table waits twice for memory. Loads in a short loop overlap, so touching
 * the places of a whole batch first cuts the wait to about a tenth.
 */
final class HashedBatch {
  final long[] hashes;
  private final int arity;

  /** Takes what is loaded only to warm the cache, which the compiler would otherwise not load. */
  static long touched;

  HashedBatch(long[] values, int from, int count, int arity) {
    this.arity = arity;
    this.hashes = new long[count];
    for (int row = 0; row < count; row++) {
      hashes[row] = Hashing.of(values, from + row * arity, arity);
    }
  }

  void prefetchSlots(int[] slots) {
    long sum = 0;
    int shift = Long.numberOfLeadingZeros(slots.length - 1L);
    for (long hash : hashes) {
      sum += slots[(int) (hash >>> shift) & (slots.length - 1)];
    }
    keep(sum);
  }

  /** Touches the rows that the slots name as likely matches. Other threads may be adding rows. */
  void prefetchRows(int[] slots, long[][] pages) {
    int[] rows = new int[hashes.length];
    int count = 0;
    int mask = slots.length - 1;
    for (long hash : hashes) {
      int at = Hashing.slot(hash, slots.length);
      int slot = slots[at];
      while (slot != 0 && ((slot ^ (int) hash) & ~mask) != 0) {
        at = (at + 1) & mask;
        slot = slots[at];
      }
      rows[count] = (slot & mask) - 1;
      count += slot != 0 && rows[count] >>> RowStore.PAGE_BITS < pages.length ? 1 : 0;
    }
    long sum = 0;
    for (int at = 0; at < count; at++) {
      long[] page = pages[rows[at] >>> RowStore.PAGE_BITS];
      sum += page == null ? 0 : page[(rows[at] & RowStore.PAGE_MASK) * arity];
    }
    keep(sum);
  }

  /** It all but never writes, so threads do not fight over the field. */
  private static void keep(long sum) {
    if (sum == Long.MIN_VALUE) {
      touched++;
    }
  }
}
