package org.philog.engine.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a store, grouped by some of their columns.
 *
 * <p>Each key has a run of row numbers in one shared array, in ascending order. A run that outgrows
 * its place moves to the array's end with twice the space. An index may instead sort its runs by
 * one more column, which suits only a store that has stopped growing. Such a store's runs are found
 * without hashing, where the key is one column of near values.
 */
public final class RowIndex {
  private static final int BATCH = 256;

  /** Runs are found by value while that takes at most so many places for each row. */
  private static final int MOST_SPREAD = 8;

  /** Keys that are sparser than that get a bitmap, while it fits the cache. */
  private static final int MOST_BITS = 1 << 20;

  private final RowStore store;
  private final int[] columns;
  private final int sortColumn;
  private final Order order;
  private RowStore keys;

  /** The run of key {@code k} is from {@code bounds[2k]} up to {@code bounds[2k + 1]}. */
  private int[] bounds = new int[0];

  private int[] spaceEnds = new int[0];

  /** In place of keys and bounds: where the run of each value from {@code lowest} on starts. */
  private int[] starts = new int[0];

  /** A bit for each value from {@code lowest} on that is a key, so that a miss needs no hash. */
  private long[] present = new long[0];

  private long lowest;
  private int keyCount;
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
  }

  public boolean serves(int[] columns, int sortColumn, Order order) {
    return Arrays.equals(this.columns, columns)
        && this.sortColumn == sortColumn
        && this.order == order;
  }

  /** How many different keys there are. */
  public int keyCount() {
    return keyCount;
  }

  public int[] rows() {
    return rows;
  }

  /**
   * The places in {@link #rows()} of a one-column key: the start in the high half, the end in the
   * low.
   */
  public long run(long value) {
    long offset = value - lowest;
    int[] byValue = starts;
    if (offset >= 0 && offset < byValue.length - 1) {
      return (long) byValue[(int) offset] << 32 | byValue[(int) offset + 1];
    }
    long[] bits = present;
    boolean isAbsent =
        bits.length > 0
            && (offset >>> 6 >= bits.length || (bits[(int) (offset >>> 6)] & 1L << offset) == 0);
    return isAbsent ? 0 : runOf(keys.find(value));
  }

  /** As {@link #run(long)}, for a key of any other number of columns. */
  public long run(long[] key) {
    return runOf(keys.find(key, 0));
  }

  private long runOf(int key) {
    return key < 0 ? 0 : (long) bounds[2 * key] << 32 | bounds[2 * key + 1];
  }

  /**
   * Takes in the store's rows below {@code limit}.
   *
   * @param complete whether no more will come
   */
  public void extendTo(int limit, boolean complete) {
    if (limit <= indexed) {
      return;
    }
    if (sortColumn >= 0 || limit - indexed > indexed || starts.length > 0 || present.length > 0) {
      build(limit, complete);
    } else {
      int[] keyOfRow = keysOf(indexed, limit);
      for (int row = indexed; row < limit; row++) {
        add(row, keyOfRow[row - indexed]);
      }
      keyCount = keys.size();
    }
    indexed = limit;
  }

  /** A counting sort by key. */
  private void build(int limit, boolean complete) {
    long spread = complete && columns.length == 1 ? span(limit) : 0;
    int span = spread <= Math.min((long) MOST_SPREAD * limit + 1024, 1 << 30) ? (int) spread : 0;
    present =
        span == 0 && spread > 0 && spread <= MOST_BITS
            ? presence(limit, (int) spread)
            : new long[0];
    int[] keyOfRow = span > 0 ? offsetsOf(limit) : keysOf(0, limit);
    int[] ends = new int[(span > 0 ? span : keys.size()) + 1];
    keyCount = countKeys(keyOfRow, ends);
    accumulate(ends);
    rows = new int[limit];
    used = limit;
    place(keyOfRow, sortColumn < 0 ? null : sortedRows(limit), ends);
    // Placing has moved each end back to its run's start.
    if (span > 0) {
      starts = ends;
      keys = new RowStore(1);
      bounds = new int[0];
      spaceEnds = new int[0];
    } else {
      starts = new int[0];
      spaceEnds = Arrays.copyOfRange(ends, 1, ends.length);
      bounds = boundsOf(ends);
    }
  }

  // Each loop has a method of its own, since a cold JVM compiles a small method far sooner.

  /** How many values lie from the key's least to its greatest, or 0 if no long can say. */
  private long span(int limit) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < limit; row++) {
      long value = store.get(row, columns[0]);
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    lowest = least;
    return Math.max(0, most - least + 1);
  }

  private long[] presence(int limit, int span) {
    long[] bits = new long[(span >>> 6) + 1];
    for (int row = 0; row < limit; row++) {
      long offset = store.get(row, columns[0]) - lowest;
      bits[(int) (offset >>> 6)] |= 1L << offset;
    }
    return bits;
  }

  private int[] offsetsOf(int limit) {
    int[] offsets = new int[limit];
    for (int row = 0; row < limit; row++) {
      offsets[row] = (int) (store.get(row, columns[0]) - lowest);
    }
    return offsets;
  }

  /** The number of each row's key. */
  private int[] keysOf(int from, int to) {
    int[] numbers = new int[to - from];
    int[] batchNumbers = new int[Math.min(BATCH, to - from)];
    long[] batch = new long[batchNumbers.length * columns.length];
    for (int first = from; first < to; first += BATCH) {
      int count = Math.min(BATCH, to - first);
      copyKeys(first, count, batch);
      keys.internAll(batch, count, batchNumbers);
      System.arraycopy(batchNumbers, 0, numbers, first - from, count);
    }
    return numbers;
  }

  private void copyKeys(int first, int count, long[] batch) {
    for (int at = 0; at < columns.length; at++) {
      for (int row = 0; row < count; row++) {
        batch[row * columns.length + at] = store.get(first + row, columns[at]);
      }
    }
  }

  private static int countKeys(int[] keyOfRow, int[] counts) {
    int different = 0;
    for (int key : keyOfRow) {
      different += counts[key]++ == 0 ? 1 : 0;
    }
    return different;
  }

  private static void accumulate(int[] counts) {
    for (int at = 1; at < counts.length; at++) {
      counts[at] += counts[at - 1];
    }
  }

  private void place(int[] keyOfRow, long @Nullable [] sorted, int[] ends) {
    for (int at = keyOfRow.length - 1; at >= 0; at--) {
      int row = sorted == null ? at : (int) sorted[at];
      rows[--ends[keyOfRow[row]]] = row;
    }
  }

  private static int[] boundsOf(int[] starts) {
    int[] bounds = new int[2 * starts.length - 2];
    for (int key = 0; key < starts.length - 1; key++) {
      bounds[2 * key] = starts[key];
      bounds[2 * key + 1] = starts[key + 1];
    }
    return bounds;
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

  private void add(int row, int each) {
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
