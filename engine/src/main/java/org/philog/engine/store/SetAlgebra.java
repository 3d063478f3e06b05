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
    if (left.words() < right.words()) {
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
    if (left.isDense()
        || right.isDense()
        || right.words() > 4 * left.words()
        || wordsProbed < left.words() + 8) {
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
    flat[(int) flattened.firstBlock & (FLAT_BLOCKS - 1)] = 0;
    for (int at = 0; at < flattened.table.length; at += 2) {
      flat[(int) flattened.table[at] & (FLAT_BLOCKS - 1)] = 0;
    }
    flat[(int) set.firstBlock & (FLAT_BLOCKS - 1)] |= set.firstWord;
    for (int at = 0; at < set.table.length; at += 2) {
      flat[(int) set.table[at] & (FLAT_BLOCKS - 1)] |= set.table[at + 1];
    }
    flattened = set;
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
