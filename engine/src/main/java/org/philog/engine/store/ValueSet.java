package org.philog.engine.store;

import java.util.Arrays;

/**
 * A set of values as a bitmap of 64-bit words. A word covers one block: 64 neighbouring values.
 *
 * <p>A sparse set hashes its words by block, and keeps the first in the object itself, so a set of
 * near values allocates nothing more. Once its blocks lie close together it becomes dense: a plain
 * array of words, which takes no more space and is united without hashing.
 */
public final class ValueSet {
  private static final long[] NO_TABLE = new long[2];

  /**
   * A set becomes dense if that takes at most so many words for each that it has, and a few more.
   */
  private static final int DENSE_SPREAD = 4;

  private static final int FEW_WORDS = 12;
  private static final int KEPT_WORDS = 128;

  /** Never changed. */
  public static final ValueSet EMPTY = new ValueSet();

  /** Of the first word, or in a dense set of {@code table[0]}. */
  long firstBlock;

  /** 0 in a dense set. */
  long firstWord;

  /** Words, or in a sparse set pairs of a block and its word. There a zero word is a free slot. */
  long[] table = NO_TABLE;

  /** In a dense set, the first word that is not zero, if there is one. -1 in a sparse set. */
  int from = -1;

  /** In a dense set, one past the last such word, or 0. In a sparse set, the words in the table. */
  int to;

  boolean isDense() {
    return from >= 0;
  }

  public boolean isEmpty() {
    return firstWord == 0 && to == 0;
  }

  /** Counts the values, which takes a pass over the set. */
  public long size() {
    long size = Long.bitCount(firstWord);
    long[] words = table;
    if (isDense()) {
      for (int at = from; at < to; at++) {
        size += words[at] == 0 ? 0 : Long.bitCount(words[at]);
      }
    } else if (to > 0) {
      for (int at = 1; at < words.length; at += 2) {
        size += words[at] == 0 ? 0 : Long.bitCount(words[at]);
      }
    }
    return size;
  }

  /** One value of a set that is not empty: the same one for as long as the set is unchanged. */
  public long any() {
    return isDense()
        ? ((firstBlock + from) << 6) + Long.numberOfTrailingZeros(table[from])
        : (firstBlock << 6) + Long.numberOfTrailingZeros(firstWord);
  }

  /**
   * A value from about so far through a set that is not empty, found without counting. Values that
   * share a word with few others are likelier.
   *
   * @param fraction from 0 up to 1
   */
  public long near(double fraction) {
    int step = isDense() ? 1 : 2;
    int first = isDense() ? from : 1;
    int end = isDense() ? to : table.length;
    int slots = (end - first + step - 1) / step;
    double place = fraction * slots;
    int at = first + step * (int) place;
    while (at < end && table[at] == 0) {
      at += step;
    }
    if (at >= end) {
      return any();
    }
    int turn = (int) ((place - Math.floor(place)) * Long.SIZE);
    long block = isDense() ? firstBlock + at : table[at - 1];
    return (block << 6)
        + ((Long.numberOfTrailingZeros(Long.rotateRight(table[at], turn)) + turn) & 63);
  }

  /** How many words a pass over the set has to look at, roughly. */
  public int words() {
    return isDense() ? to - from : to + 1;
  }

  public boolean contains(long value) {
    return ((word(value >> 6) >>> value) & 1) != 0;
  }

  long word(long block) {
    long at = block - firstBlock;
    if (from >= 0) {
      return at >= 0 && at < to ? table[(int) at] : 0;
    }
    return at == 0 ? firstWord : hashedWord(block);
  }

  private long hashedWord(long block) {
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
    long at = block - firstBlock;
    if (from >= 0) {
      if (at >= 0 && at < table.length) {
        table[(int) at] |= word;
        from = to == 0 || at < from ? (int) at : from;
        to = at < to ? to : (int) at + 1;
      } else {
        addOutside(block, word);
      }
    } else if (at == 0 || firstWord == 0) {
      firstBlock = block;
      firstWord |= word;
    } else {
      addToTable(block, word);
    }
  }

  private void addOutside(long block, long word) {
    if (cover(block, block, 1)) {
      table[(int) (block - firstBlock)] |= word;
    } else {
      addWord(block, word);
    }
  }

  /**
   * Extends a dense set to two blocks, to which the caller then adds. If that would leave it too
   * thin, it becomes sparse instead, and the result is false.
   *
   * @param coming how many words will be added
   */
  private boolean cover(long low, long high, int coming) {
    if (to == 0 && (low < firstBlock || high - firstBlock >= table.length)) {
      firstBlock = low;
    }
    long least = to == 0 ? low : Math.min(low, firstBlock + from);
    long most = to == 0 ? high : Math.max(high, firstBlock + to - 1);
    if (least < firstBlock || most - firstBlock >= table.length) {
      // Twice the spread at which it became dense, so that it does not go back and forth.
      if (most - least >= 2L * DENSE_SPREAD * (denseWords() + (long) coming) + FEW_WORDS) {
        becomeSparse();
        return false;
      }
      int span = (int) (most - least + 1);
      long[] wider = new long[span + (to == 0 ? 0 : span / 2)];
      long start = to > 0 && least < firstBlock + from ? most + 1 - wider.length : least;
      if (to > 0) {
        System.arraycopy(table, from, wider, (int) (firstBlock + from - start), to - from);
      }
      table = wider;
      firstBlock = start;
    }
    from = (int) (least - firstBlock);
    to = (int) (most - firstBlock) + 1;
    return true;
  }

  private int denseWords() {
    int count = 0;
    for (int at = from; at < to; at++) {
      count += table[at] == 0 ? 0 : 1;
    }
    return count;
  }

  private void becomeSparse() {
    long[] words = table;
    long start = firstBlock;
    int first = from;
    int end = to;
    int count = denseWords();
    reset();
    // With room for one more, no word's arrival makes it dense again.
    table = new long[tableLength(count + 1)];
    for (int at = first; at < end; at++) {
      if (words[at] != 0) {
        addWord(start + at, words[at]);
      }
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
    if (8L * (to + 1) > 3L * pairs.length) {
      grow(to + 1, block, block);
      addWord(block, word);
    } else {
      pairs[at] = block;
      pairs[at + 1] = word;
      to++;
    }
  }

  private static int tableLength(int words) {
    return Math.max(8, 2 * Integer.highestOneBit((int) (8L * words / 3)));
  }

  /** Makes room in a sparse set for so many words in all, among them some from low to high. */
  private void grow(int words, long low, long high) {
    long[] pairs = table;
    long least = Math.min(low, firstBlock);
    long most = Math.max(high, firstBlock);
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] != 0) {
        least = pairs[at] < least ? pairs[at] : least;
        most = pairs[at] > most ? pairs[at] : most;
      }
    }
    if (most - least < (long) DENSE_SPREAD * words + FEW_WORDS) {
      becomeDense(least, (int) (most - least + 1));
    } else {
      reserve(words);
    }
  }

  /** The caller fills the words at both ends, if they are not filled yet. */
  private void becomeDense(long least, int span) {
    long[] pairs = table;
    table = new long[span];
    table[(int) (firstBlock - least)] = firstWord;
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] != 0) {
        table[(int) (pairs[at] - least)] = pairs[at + 1];
      }
    }
    firstBlock = least;
    firstWord = 0;
    from = 0;
    to = span;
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
    if (other.isDense()) {
      if (other.to > 0) {
        addDense(other);
      }
    } else if (isEmpty()
        && !isDense()
        && table.length <= other.table.length
        && 6L * other.to >= other.table.length) {
      firstBlock = other.firstBlock;
      firstWord = other.firstWord;
      to = other.to;
      table = other.table.clone();
    } else if (other.firstWord != 0) {
      addWord(other.firstBlock, other.firstWord);
      if (other.to > 0) {
        addPairs(other.table, other.to);
      }
    }
  }

  private void addDense(ValueSet other) {
    long low = other.firstBlock + other.from;
    long high = other.firstBlock + other.to - 1;
    long[] words = other.table;
    if (isEmpty() && !isDense()) {
      table = Arrays.copyOfRange(words, other.from, other.to);
      firstBlock = low;
      from = 0;
      to = table.length;
      return;
    }
    // A dense set is taken to be as thin as one may be when it becomes so.
    int coming = other.words() / DENSE_SPREAD;
    if (!isDense() && 8L * (to + coming) > 3L * table.length) {
      grow(to + coming, low, high);
    }
    if (isDense() && cover(low, high, coming)) {
      long[] into = table;
      for (int at = other.from, end = other.to, own = (int) (low - firstBlock);
          at < end;
          at++, own++) {
        into[own] |= words[at];
      }
    } else {
      for (int at = other.from; at < other.to; at++) {
        if (words[at] != 0) {
          addWord(other.firstBlock + at, words[at]);
        }
      }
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

  /** Makes the table of a sparse set large enough for so many words in all. */
  private void reserve(int words) {
    if (!isDense() && 8L * words > 3L * table.length) {
      long[] pairs = table;
      table = new long[tableLength(words)];
      for (int at = 0; at < pairs.length; at += 2) {
        if (pairs[at + 1] != 0) {
          place(table, pairs[at], pairs[at + 1]);
        }
      }
    }
  }

  /** Adds the values of {@code other} that are not in {@code except}. */
  public void addDifference(ValueSet other, ValueSet except) {
    if (other.from >= 0) {
      addDenseDifference(other, except);
      return;
    }
    long fresh = other.firstWord & ~except.word(other.firstBlock);
    if (fresh != 0) {
      addWord(other.firstBlock, fresh);
    }
    if (other.to > 0) {
      addTableDifference(other.table, except);
    }
  }

  private void addDenseDifference(ValueSet other, ValueSet except) {
    long[] words = other.table;
    long shift = other.firstBlock - except.firstBlock;
    int end = other.to;
    if (except.isDense() && shift + other.from >= 0 && shift + end <= except.table.length) {
      long[] known = except.table;
      for (int at = other.from, there = (int) shift + at; at < end; at++, there++) {
        long fresh = words[at] & ~known[there];
        if (fresh != 0) {
          addWord(other.firstBlock + at, fresh);
        }
      }
    } else {
      for (int at = other.from; at < end; at++) {
        long fresh = words[at] == 0 ? 0 : words[at] & ~except.word(other.firstBlock + at);
        if (fresh != 0) {
          addWord(other.firstBlock + at, fresh);
        }
      }
    }
  }

  private void addTableDifference(long[] pairs, ValueSet except) {
    int added = 0;
    for (int at = 0; at < pairs.length; at += 2) {
      long fresh = pairs[at + 1] == 0 ? 0 : pairs[at + 1] & ~except.word(pairs[at]);
      if (fresh != 0) {
        // Blocks come in hash order, so the rate so far tells how many more there will be. Making
        // room early saves resizing, and keeps them from piling up at one end of a small table.
        if (++added >= 3 && (added & (added + 1)) == 0) {
          reserve((int) ((added - 1L) * pairs.length / (at + 2)));
        }
        addWord(pairs[at], fresh);
      }
    }
  }

  /** Empties the set for another use, and keeps only a short array of words. */
  ValueSet recycle() {
    if (isDense() && table.length <= KEPT_WORDS) {
      Arrays.fill(table, from, Math.max(from, to), 0);
      from = 0;
      to = 0;
      return this;
    }
    return reset();
  }

  private ValueSet reset() {
    firstWord = 0;
    if (table != NO_TABLE) {
      table = NO_TABLE;
      from = -1;
      to = 0;
    }
    return this;
  }

  /** Empties the set, and keeps its table unless that would slow later uses. */
  public void clear() {
    firstWord = 0;
    if (to == 0) {
      return;
    }
    if (isDense()
        ? to - from > 4L * DENSE_SPREAD * denseWords() + FEW_WORDS
        : table.length > 16L * to + 16) {
      reset();
    } else if (isDense()) {
      Arrays.fill(table, from, to, 0);
      from = 0;
    } else {
      Arrays.fill(table, 0);
    }
    to = 0;
  }
}
