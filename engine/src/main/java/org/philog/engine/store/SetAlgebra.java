package org.philog.engine.store;

/** Intersects and subtracts sets for one place in a join. A result is valid until the next call. */
public final class SetAlgebra {
  private static final int FLAT_BLOCKS = 1 << 11;

  private final ValueSet result = new ValueSet();

  /** A set that an outer loop holds still, with its words at their blocks modulo the length. */
  private long[] flat = new long[0];

  private ValueSet flattened = ValueSet.EMPTY;
  private ValueSet lastLeft = ValueSet.EMPTY;
  private long wordsProbed;

  public ValueSet subtract(ValueSet left, ValueSet right) {
    if (right.isEmpty()) {
      return left;
    }
    result.clear();
    result.addDifference(left, right);
    return result;
  }

  public ValueSet intersect(ValueSet left, ValueSet right) {
    result.clear();
    if (left.isDense() && right.isDense()) {
      overlap(left, right);
    } else if (left.words() < right.words()) {
      probe(left, right);
    } else {
      probe(right, left);
    }
    return result;
  }

  /** As {@link #intersect}, where {@code left} is stored and often the same as in the last call. */
  public ValueSet intersectStored(ValueSet left, ValueSet right) {
    if (left != lastLeft) {
      lastLeft = left;
      wordsProbed = 0;
    }
    wordsProbed += right.words();
    if (right.isDense() || right.words() > 4 * left.words() || wordsProbed < left.words() + 8) {
      return intersect(left, right);
    }
    if (left != flattened) {
      flatten(left);
    }
    result.clear();
    keep(right.firstBlock, right.firstWord, left);
    sieve(right.table, left);
    return result;
  }

  /** The flat words rule out most blocks without a branch that depends on a hash table. */
  private void sieve(long[] pairs, ValueSet left) {
    long[] words = flat;
    for (int at = 0; at < pairs.length; at += 2) {
      if ((words[(int) pairs[at] & (FLAT_BLOCKS - 1)] & pairs[at + 1]) != 0) {
        keep(pairs[at], pairs[at + 1], left);
      }
    }
  }

  private void flatten(ValueSet set) {
    if (flat.length == 0) {
      flat = new long[FLAT_BLOCKS];
    }
    mark(flattened, 0);
    mark(set, -1);
    flattened = set;
  }

  /**
   * With {@code kept} -1 it adds a set's words to the flat ones, and with 0 it clears their places.
   */
  private void mark(ValueSet set, long kept) {
    if (set.isDense()) {
      for (int at = set.from; at < set.to; at++) {
        mark(set.firstBlock + at, set.table[at], kept);
      }
      return;
    }
    mark(set.firstBlock, set.firstWord, kept);
    for (int at = 0; at < set.table.length; at += 2) {
      mark(set.table[at], set.table[at + 1], kept);
    }
  }

  private void mark(long block, long word, long kept) {
    int place = (int) block & (FLAT_BLOCKS - 1);
    flat[place] = (flat[place] | word) & kept;
  }

  private void overlap(ValueSet left, ValueSet right) {
    long low = Math.max(left.firstBlock + left.from, right.firstBlock + right.from);
    long count = Math.min(left.firstBlock + left.to, right.firstBlock + right.to) - low;
    long[] ours = left.table;
    long[] theirs = right.table;
    int here = (int) (low - left.firstBlock);
    int there = (int) (low - right.firstBlock);
    for (int at = 0, end = (int) Math.max(0, count); at < end; at++) {
      long common = ours[here + at] & theirs[there + at];
      if (common != 0) {
        result.addWord(low + at, common);
      }
    }
  }

  private void probe(ValueSet smaller, ValueSet larger) {
    long[] pairs = smaller.table;
    if (smaller.isDense()) {
      for (int at = smaller.from; at < smaller.to; at++) {
        if (pairs[at] != 0) {
          keep(smaller.firstBlock + at, pairs[at], larger);
        }
      }
      return;
    }
    keep(smaller.firstBlock, smaller.firstWord, larger);
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] != 0) {
        keep(pairs[at], pairs[at + 1], larger);
      }
    }
  }

  private void keep(long block, long word, ValueSet other) {
    long common = word & other.word(block);
    if (common != 0) {
      result.addWord(block, common);
    }
  }
}
