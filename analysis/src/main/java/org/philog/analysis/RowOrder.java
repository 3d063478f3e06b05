package org.philog.analysis;

import org.philog.engine.core.Kind;

/** Sorts rows that lie in one array, without an object for each. The JDK has no such sort. */
final class RowOrder {
  private final long[] keys;
  private final int arity;

  private RowOrder(long[] keys, int arity) {
    this.keys = keys;
    this.arity = arity;
  }

  /** The rows' numbers, ordered by their keys as signed numbers, the first column first. */
  static int[] of(long[] keys, int arity, int rows) {
    int[] order = new int[rows];
    for (int row = 0; row < rows; row++) {
      order[row] = row;
    }
    new RowOrder(keys, arity).mergeSort(order.clone(), order, 0, rows);
    return order;
  }

  /** A key whose signed order is the order of the numbers. */
  static long signedKey(Kind kind, long bits) {
    if (kind == Kind.FLOAT) {
      return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
    return kind == Kind.UNSIGNED ? bits ^ Long.MIN_VALUE : bits;
  }

  /** Both arrays hold the same range on entry, and {@code sorted} holds it in order on return. */
  private void mergeSort(int[] spare, int[] sorted, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(sorted, spare, from, middle);
    mergeSort(sorted, spare, middle, to);
    if (isBefore(spare[middle - 1], spare[middle])) {
      System.arraycopy(spare, from, sorted, from, to - from);
      return;
    }
    int left = from;
    int right = middle;
    for (int at = from; at < to; at++) {
      boolean takeLeft = right == to || (left < middle && isBefore(spare[left], spare[right]));
      sorted[at] = takeLeft ? spare[left++] : spare[right++];
    }
  }

  private boolean isBefore(int row, int other) {
    for (int column = 0; column < arity; column++) {
      long key = keys[row * arity + column];
      long otherKey = keys[other * arity + column];
      if (key != otherKey) {
        return key < otherKey;
      }
    }
    return true;
  }
}
