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

  /** One value of a set that is not empty: the same one for as long as the set is unchanged. */
  public long any() {
    return (firstBlock << 6) + Long.numberOfTrailingZeros(firstWord);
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
    if (isEmpty()
        && table.length <= other.table.length
        && 6L * other.tableWords >= other.table.length) {
      firstBlock = other.firstBlock;
      firstWord = other.firstWord;
      tableWords = other.tableWords;
      table = other.table.clone();
      return;
    }
    if (other.firstWord != 0) {
      addWord(other.firstBlock, other.firstWord);
    }
    if (other.tableWords > 0) {
      addPairs(other.table, other.tableWords);
    }
  }

  private void addPairs(long[] pairs, int words) {
    reserve(words);
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] != 0) {
        addWord(pairs[at], pairs[at + 1]);
      }
    }
  }

  /** Makes the table large enough for so many words in all. */
  private void reserve(int words) {
    if (8L * words > 3L * table.length) {
      resize(Math.max(8, 2 * Integer.highestOneBit((int) (8L * words / 3))));
    }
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
    int added = 0;
    for (int at = 0; at < pairs.length; at += 2) {
      long fresh = pairs[at + 1] == 0 ? 0 : pairs[at + 1] & ~except.word(pairs[at]);
      if (fresh != 0) {
        // Blocks come in hash order, so the rate so far tells how many more there will be. Making
        // room
        // early saves resizing, and keeps them from piling up at one end of a small table.
        if (++added >= 3 && (added & (added + 1)) == 0) {
          reserve((int) ((added - 1L) * pairs.length / (at + 2)));
        }
        addWord(pairs[at], fresh);
      }
    }
  }

  /** Empties the set and lets go of its table. */
  ValueSet reset() {
    firstWord = 0;
    if (table != NO_TABLE) {
      table = NO_TABLE;
      tableWords = 0;
    }
    return this;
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
