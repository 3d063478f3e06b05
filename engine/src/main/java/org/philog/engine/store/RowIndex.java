package org.philog.engine.store;

import java.util.Arrays;

/**
 * The rows of a store, grouped by some of their columns.
 *
 * <p>Each key has a run of row numbers in one shared array, in ascending order. A run that outgrows
 * its place moves to the array's end with twice the space. An index may instead sort its runs by
 * one more column, which suits only a store that has stopped growing.
 */
public final class RowIndex {
  private final RowStore store;
  private final int[] columns;
  private final int sortColumn;
  private final Order order;
  private final RowStore keys;
  private final long[] key;

  private int[] bounds = new int[0];
  private int[] spaceEnds = new int[0];
  private int[] rows = new int[0];
  private int used;
  private int indexed;

  /** {@code sortColumn} is -1 to keep runs in the order of their rows. */
  public RowIndex(RowStore store, int[] columns, int sortColumn, Order order) {
    this.store = store;
    this.columns = columns.clone();
    this.sortColumn = sortColumn;
    this.order = order;
    this.keys = new RowStore(columns.length);
    this.key = new long[columns.length];
  }

  public boolean serves(int[] columns, int sortColumn, Order order) {
    return Arrays.equals(this.columns, columns)
        && this.sortColumn == sortColumn
        && this.order == order;
  }

  public RowStore keys() {
    return keys;
  }

  /** The run of key {@code k} is from {@code bounds[2k]} up to {@code bounds[2k + 1]}. */
  public int[] bounds() {
    return bounds;
  }

  public int[] rows() {
    return rows;
  }

  /** Takes in the store's rows below {@code limit}. */
  public void extendTo(int limit) {
    if (limit <= indexed) {
      return;
    }
    if (sortColumn >= 0 || limit - indexed > indexed) {
      build(limit);
    } else {
      for (int row = indexed; row < limit; row++) {
        add(row);
      }
    }
    indexed = limit;
  }

  private int keyOf(int row) {
    for (int at = 0; at < columns.length; at++) {
      key[at] = store.get(row, columns[at]);
    }
    return keys.intern(key, 0);
  }

  /** A counting sort by key. */
  private void build(int limit) {
    int[] keyOfRow = new int[limit];
    spaceEnds = new int[limit];
    for (int row = 0; row < limit; row++) {
      count(row, keyOfRow);
    }
    spaceEnds = Arrays.copyOf(spaceEnds, keys.size());
    bounds = new int[2 * keys.size()];
    used = 0;
    for (int each = 0; each < spaceEnds.length; each++) {
      open(each);
    }
    rows = new int[limit];
    long[] sorted = sortColumn < 0 ? null : sortedRows(limit);
    for (int at = 0; at < limit; at++) {
      place(sorted == null ? at : (int) sorted[at], keyOfRow);
    }
  }

  // The bodies of those loops are methods because a cold JVM compiles a method long before a loop.

  private void count(int row, int[] keyOfRow) {
    keyOfRow[row] = keyOf(row);
    spaceEnds[keyOfRow[row]]++;
  }

  private void open(int each) {
    bounds[2 * each] = used;
    bounds[2 * each + 1] = used;
    used += spaceEnds[each];
    spaceEnds[each] = used;
  }

  private void place(int row, int[] keyOfRow) {
    rows[bounds[2 * keyOfRow[row] + 1]++] = row;
  }

  /** Row numbers in the low halves, in the order of the sort column. */
  private long[] sortedRows(int limit) {
    long[] sorted = new long[limit];
    boolean narrow = true;
    for (int row = 0; row < limit; row++) {
      sorted[row] = rankOf(row);
      narrow &= sorted[row] == (int) sorted[row];
    }
    long[] ranks = narrow ? null : sorted.clone();
    if (ranks != null) {
      Arrays.sort(ranks);
    }
    for (int row = 0; row < limit; row++) {
      long rank = ranks == null ? sorted[row] : Arrays.binarySearch(ranks, sorted[row]);
      sorted[row] = (rank << 32) | row;
    }
    Arrays.sort(sorted);
    return sorted;
  }

  private long rankOf(int row) {
    return order.rank(store.get(row, sortColumn));
  }

  private void add(int row) {
    int each = keyOf(row);
    if (each == spaceEnds.length) {
      spaceEnds = Arrays.copyOf(spaceEnds, 2 * each);
      bounds = Arrays.copyOf(bounds, 4 * each);
    }
    if (bounds[2 * each + 1] == spaceEnds[each]) {
      move(each);
    }
    rows[bounds[2 * each + 1]++] = row;
  }

  private void move(int each) {
    int length = bounds[2 * each + 1] - bounds[2 * each];
    long end = used + Math.max(1, 2L * length);
    if (end > rows.length) {
      if (end > Integer.MAX_VALUE - 8) {
        throw new OutOfMemoryError("an index of more than " + indexed + " rows");
      }
      rows = Arrays.copyOf(rows, (int) Math.min(end + end / 2, Integer.MAX_VALUE - 8));
    }
    System.arraycopy(rows, bounds[2 * each], rows, used, length);
    bounds[2 * each] = used;
    bounds[2 * each + 1] = used + length;
    used = (int) end;
    spaceEnds[each] = used;
  }

  /** The first place in a sorted run whose value is at least {@code value}, or {@code to}. */
  public int firstAtLeast(int from, int to, long value) {
    long rank = order.rank(value);
    return rank == Long.MIN_VALUE ? from : firstRankAbove(from, to, rank - 1);
  }

  /** The first place in a sorted run whose value is above {@code value}, or {@code to}. */
  public int firstAbove(int from, int to, long value) {
    return firstRankAbove(from, to, order.rank(value));
  }

  private int firstRankAbove(int from, int to, long rank) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (rankOf(rows[middle]) > rank) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
