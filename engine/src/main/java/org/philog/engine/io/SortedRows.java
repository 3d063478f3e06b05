package org.philog.engine.io;

import java.util.function.Consumer;
import org.philog.engine.eval.Rows;

/** Rows in ascending order of their values' bits, which is how Soufflé's files come out. */
final class SortedRows implements Consumer<long[]> {
  /** A larger relation goes out as it is stored, since sorting needs a copy of it. */
  private static final int MOST_VALUES = 1 << 22;

  private final int arity;
  private final long[] values;
  private int count;

  private SortedRows(int arity, int rows) {
    this.arity = arity;
    this.values = new long[arity * rows];
  }

  static Rows of(Rows rows, int arity) {
    return new Rows() {
      @Override
      public long size() {
        return rows.size();
      }

      @Override
      public void forEach(Consumer<long[]> action) {
        SortedRows.forEach(rows, arity, action);
      }
    };
  }

  static void forEach(Rows rows, int arity, Consumer<long[]> action) {
    if (rows.size() < 2 || rows.size() * arity > MOST_VALUES) {
      rows.forEach(action);
      return;
    }
    SortedRows sorted = new SortedRows(arity, (int) rows.size());
    rows.forEach(sorted);
    int[] starts = new int[sorted.count];
    for (int at = 0; at < starts.length; at++) {
      starts[at] = at * arity;
    }
    sorted.sort(starts.clone(), starts, 0, starts.length);
    long[] row = new long[arity];
    for (int start : starts) {
      System.arraycopy(sorted.values, start, row, 0, arity);
      action.accept(row);
    }
  }

  @Override
  public void accept(long[] row) {
    System.arraycopy(row, 0, values, arity * count++, arity);
  }

  /** A merge sort, as the JDK has none for ints by a key. Both arrays start with equal slices. */
  private void sort(int[] scratch, int[] result, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(/* scratch= */ result, /* result= */ scratch, from, middle);
    sort(/* scratch= */ result, /* result= */ scratch, middle, to);
    if (precedes(scratch[middle - 1], scratch[middle])) {
      System.arraycopy(scratch, from, result, from, to - from);
      return;
    }
    for (int at = from, low = from, high = middle; at < to; at++) {
      boolean takesLow = high == to || (low < middle && precedes(scratch[low], scratch[high]));
      result[at] = takesLow ? scratch[low++] : scratch[high++];
    }
  }

  private boolean precedes(int first, int second) {
    int column = 0;
    while (column < arity - 1 && values[first + column] == values[second + column]) {
      column++;
    }
    return values[first + column] < values[second + column];
  }
}
