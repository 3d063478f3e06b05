package org.philog.engine.store;

import java.util.Arrays;

/**
 * A set of values as a sparse bitmap: 64-bit words, hashed by which 64 values they cover.
 *
 * <p>One form serves small, sparse and dense sets. The first word lies in the object itself, so a
 * set of near values allocates nothing more, and dense sets unite 64 values at a step.
 */
public final class ValueSet {
  private static final long[] NO_TABLE = new long[2];

  /** Never changed. */
  public static final ValueSet EMPTY = new ValueSet();

  long firstBlock;
  long firstWord;

  /**
   * Pairs of a block, which is a value shifted right by 6, and its word. A zero word is a free
   * slot.
   */
  long[] table = NO_TABLE;

  private int tableWords;

  public boolean isEmpty() {
    return firstWord == 0;
  }

  /** Counts the values, which takes a pass over the set. */
  public long size() {
    long size = Long.bitCount(firstWord);
    for (int at = 1; at < table.length; at += 2) {
      size += Long.bitCount(table[at]);
    }
    return size;
  }

  int words() {
    return tableWords + 1;
  }

  public boolean contains(long value) {
    return ((word(value >> 6) >>> value) & 1) != 0;
  }

  long word(long block) {
    if (block == firstBlock) {
      return firstWord;
    }
    long[] pairs = table;
    int mask = pairs.length - 2;
    int at = Hashing.slot(Hashing.of(block), pairs.length) & mask;
    while (pairs[at] != block && pairs[at + 1] != 0) {
      at = (at + 2) & mask;
    }
    return pairs[at + 1];
  }

  public void add(long value) {
    addWord(value >> 6, 1L << value);
  }

  /** {@code word} is not zero. */
  void addWord(long block, long word) {
    if (block == firstBlock || firstWord == 0) {
      firstBlock = block;
      firstWord |= word;
    } else {
      addToTable(block, word);
    }
  }

  private void addToTable(long block, long word) {
    long[] pairs = table;
    int mask = pairs.length - 2;
    int at = Hashing.slot(Hashing.of(block), pairs.length) & mask;
    while (pairs[at + 1] != 0) {
      if (pairs[at] == block) {
        pairs[at + 1] |= word;
        return;
      }
      at = (at + 2) & mask;
    }
    if (8L * ++tableWords > 3L * pairs.length) {
      resize(Math.max(8, 2 * pairs.length));
      place(table, block, word);
    } else {
      pairs[at] = block;
      pairs[at + 1] = word;
    }
  }

  private void resize(int length) {
    long[] larger = new long[length];
    for (int at = 0; at < table.length; at += 2) {
      if (table[at + 1] != 0) {
        place(larger, table[at], table[at + 1]);
      }
    }
    table = larger;
  }

  private static void place(long[] pairs, long block, long word) {
    int mask = pairs.length - 2;
    int at = Hashing.slot(Hashing.of(block), pairs.length) & mask;
    while (pairs[at + 1] != 0) {
      at = (at + 2) & mask;
    }
    pairs[at] = block;
    pairs[at + 1] = word;
  }

  public void addAll(ValueSet other) {
    addDifference(other, EMPTY);
  }

  /** Adds the values of {@code other} that are not in {@code except}. */
  public void addDifference(ValueSet other, ValueSet except) {
    long fresh = other.firstWord & ~except.word(other.firstBlock);
    if (fresh != 0) {
      addWord(other.firstBlock, fresh);
    }
    if (other.tableWords > 0) {
      addTableDifference(other.table, except);
    }
  }

  private void addTableDifference(long[] pairs, ValueSet except) {
    // Taking blocks in hash order would pile them up at one end of a smaller table.
    int mask = pairs.length - 2;
    int stride = pairs.length > 128 ? (((int) (pairs.length * 0.618)) & mask) | 2 : 2;
    for (int left = pairs.length, at = 0; left > 0; left -= 2, at = (at + stride) & mask) {
      if (pairs[at + 1] != 0) {
        long fresh = pairs[at + 1] & ~except.word(pairs[at]);
        if (fresh != 0) {
          addWord(pairs[at], fresh);
        }
      }
    }
  }

  public void clear() {
    firstWord = 0;
    if (tableWords > 0) {
      // A table left large by one use would slow every later one.
      if (table.length > 16L * tableWords + 16) {
        table = NO_TABLE;
      } else {
        Arrays.fill(table, 0);
      }
      tableWords = 0;
    }
  }
}
