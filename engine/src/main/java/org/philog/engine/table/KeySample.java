package org.philog.engine.table;

import org.philog.engine.store.Hashing;

/** How often each key occurs among the sampled rows of a table. A key is some columns, in order. */
final class KeySample {
  private static final long COUNT = (1 << 20) - 1;

  final int[] columns;

  /** The pairs of different sampled rows that have the same key. */
  long pairs;

  /** How many keys the sample has. */
  int keys;

  /** A key's hash in the high bits and its count in the low ones; 0 is free. */
  private final long[] slots;

  /** {@code rows} holds {@code count} rows of {@code arity} values, end to end. */
  KeySample(long[] rows, int count, int arity, int[] columns) {
    this.columns = columns;
    this.slots = new long[2 * count + 1];
    long[] key = new long[columns.length];
    for (int row = 0; row < count; row++) {
      add(rows, row * arity, key);
    }
  }

  private void add(long[] rows, int start, long[] key) {
    for (int at = 0; at < key.length; at++) {
      key[at] = rows[start + columns[at]];
    }
    long hash = hash(key);
    int slot = slotOf(hash);
    pairs += slots[slot] & COUNT;
    keys += slots[slot] == 0 ? 1 : 0;
    slots[slot] = (hash | slots[slot]) + 1;
  }

  private static long hash(long[] key) {
    return Hashing.of(key, 0, key.length) & ~COUNT;
  }

  private int slotOf(long hash) {
    int slot = Hashing.slot(hash, slots.length);
    while (slots[slot] != 0 && (slots[slot] & ~COUNT) != hash) {
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }

  /** How many sampled rows have this key. */
  long count(long[] key) {
    return slots[slotOf(hash(key))] & COUNT;
  }

  /** The pairs of a row here and a row there that have the same key. */
  long matches(KeySample other) {
    if (other.slots.length < slots.length) {
      return other.matches(this);
    }
    long matches = 0;
    for (long slot : slots) {
      if (slot != 0) {
        matches += (slot & COUNT) * (other.slots[other.slotOf(slot & ~COUNT)] & COUNT);
      }
    }
    return matches;
  }
}
