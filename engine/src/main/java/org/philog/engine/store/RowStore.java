package org.philog.engine.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Distinct rows of one width, numbered in the order in which they came.
 *
 * <p>Rows lie in pages and never change, so a reader that holds {@link #pages()} may go on reading
 * the rows that it knew of while another thread adds more. The lookup table is built on first need:
 * an array indexed by value for one dense column, and otherwise a hash table of row numbers.
 */
public final class RowStore {
  public static final int PAGE_BITS = 12;
  public static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
  public static final int MAX_ROWS = 1_000_000_000;

  private static final int MAX_SLOTS = 1 << 30;
  private static final int QUADRUPLES_BELOW = 1 << 20;
  private static final int REHASH_BATCH = 256;
  private static final int CACHED_SLOTS = 1 << 16;
  private static final int[] NO_SLOTS = new int[1];
  private static final int[] NOT_DENSE = new int[0];

  private final int arity;
  private long[][] pages;
  private int size;
  private int capacity = 8;

  /** A row's number plus one in the bits that index the table, and part of its hash in the rest. */
  private int[] slots = NO_SLOTS;

  /** A row's number plus one, at its value less {@code lowest}. */
  private int[] dense = NOT_DENSE;

  private long lowest;
  private int entered;
  private int room;
  private boolean oftenKnown;

  /** What {@link #dropKnown} may trust from any thread. */
  private record Snapshot(int[] slots, long[][] pages, int size) {}

  private static final Snapshot NOTHING = new Snapshot(NO_SLOTS, new long[0][], 0);
  private volatile Snapshot published = NOTHING;

  public RowStore(int arity) {
    this.arity = arity;
    this.pages = new long[][] {new long[capacity * arity]};
  }

  public int arity() {
    return arity;
  }

  public int size() {
    return size;
  }

  public long[][] pages() {
    return pages;
  }

  public long get(int row, int column) {
    return pages[row >>> PAGE_BITS][(row & PAGE_MASK) * arity + column];
  }

  public void copyRow(int row, long[] into) {
    long[] page = pages[row >>> PAGE_BITS];
    int start = (row & PAGE_MASK) * arity;
    for (int column = 0; column < arity; column++) {
      into[column] = page[start + column];
    }
  }

  /** Adds a row that is known to be new, without entering it in the lookup table. */
  public int append(long[] values, int from) {
    if (size == capacity) {
      addPage();
    }
    long[] page = pages[size >>> PAGE_BITS];
    int start = (size & PAGE_MASK) * arity;
    for (int column = 0; column < arity; column++) {
      page[start + column] = values[from + column];
    }
    return size++;
  }

  /** As {@link #append}, but keeps the lookup table current once there is one. */
  public int addNew(long[] values, int from) {
    return room > 0 ? intern(values, from) : append(values, from);
  }

  private void addPage() {
    if (size <= PAGE_MASK) {
      capacity *= 8;
      pages = new long[][] {Arrays.copyOf(pages[0], capacity * arity)};
      return;
    }
    if (size >= MAX_ROWS) {
      throw new OutOfMemoryError("more than " + MAX_ROWS + " rows");
    }
    int page = size >>> PAGE_BITS;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, page * 2);
    }
    pages[page] = new long[arity << PAGE_BITS];
    capacity += 1 << PAGE_BITS;
  }

  /** Makes {@code find} see the rows that {@link #append} added. */
  public void prepareLookup() {
    if (entered < size) {
      rebuild(0);
    }
  }

  public boolean hasLookup() {
    return entered == size;
  }

  /** Frees the lookup table until it is next needed. */
  public void releaseLookup() {
    slots = NO_SLOTS;
    dense = NOT_DENSE;
    published = NOTHING;
    entered = 0;
    room = 0;
  }

  /** The number of the row of a one-column store, or -1. */
  public int find(long value) {
    long offset = value - lowest;
    int[] byValue = dense;
    if (offset >= 0 && offset < byValue.length) {
      return byValue[(int) offset] - 1;
    }
    return findHashed(value);
  }

  private int findHashed(long value) {
    int[] table = slots;
    int mask = table.length - 1;
    long hash = Hashing.of(value);
    for (int at = Hashing.slot(hash, table.length); table[at] != 0; at = (at + 1) & mask) {
      int row = (table[at] & mask) - 1;
      if (((table[at] ^ (int) hash) & ~mask) == 0
          && pages[row >>> PAGE_BITS][row & PAGE_MASK] == value) {
        return row;
      }
    }
    return -1;
  }

  /** The number of the row that starts at {@code values[from]}, or -1. */
  public int find(long[] values, int from) {
    return arity == 1
        ? find(values[from])
        : findAmong(slots, pages, size, Hashing.of(values, from, arity), values, from);
  }

  private int findAmong(
      int[] table, long[][] known, int limit, long hash, long[] values, int from) {
    int mask = table.length - 1;
    int slot;
    for (int at = Hashing.slot(hash, table.length); (slot = table[at]) != 0; at = (at + 1) & mask) {
      int row = (slot & mask) - 1;
      if (((slot ^ (int) hash) & ~mask) == 0 && row < limit && holds(known, row, values, from)) {
        return row;
      }
    }
    return -1;
  }

  private boolean holds(long[][] known, int row, long[] values, int from) {
    long[] page = known[row >>> PAGE_BITS];
    int start = (row & PAGE_MASK) * arity;
    for (int column = 0; column < arity; column++) {
      if (page[start + column] != values[from + column]) {
        return false;
      }
    }
    return true;
  }

  /** The number of the row, which is added if it is new. */
  public int intern(long[] values, int from) {
    if (entered < size || size >= room) {
      rebuild(1);
    }
    return dense == NOT_DENSE
        ? internHashed(Hashing.of(values, from, arity), values, from)
        : internDense(values, from);
  }

  /** Whether the row was new. */
  public boolean add(long[] values, int from) {
    int before = size;
    return intern(values, from) == before;
  }

  private int internDense(long[] values, int from) {
    long offset = values[from] - lowest;
    if (offset < 0 || offset >= dense.length) {
      int row = append(values, from);
      rebuild(0);
      return row;
    }
    if (dense[(int) offset] == 0) {
      dense[(int) offset] = append(values, from) + 1;
      entered++;
    }
    return dense[(int) offset] - 1;
  }

  private int internHashed(long hash, long[] values, int from) {
    int[] table = slots;
    int mask = table.length - 1;
    int at = Hashing.slot(hash, table.length);
    for (int slot; (slot = table[at]) != 0; at = (at + 1) & mask) {
      if (((slot ^ (int) hash) & ~mask) == 0 && holds(pages, (slot & mask) - 1, values, from)) {
        return (slot & mask) - 1;
      }
    }
    int row = append(values, from);
    table[at] = ((int) hash & ~mask) | (row + 1);
    entered++;
    return row;
  }

  /** Adds those of {@code count} rows that are new. */
  public void addAll(long[] batch, int count) {
    internAll(batch, count, null);
    published = new Snapshot(slots, pages, size);
  }

  /** As {@link #addAll}, and puts the number of each row in {@code numbers}. */
  public void internAll(long[] batch, int count, int @Nullable [] numbers) {
    if (slots.length <= CACHED_SLOTS) {
      for (int row = 0; row < count; row++) {
        int number = intern(batch, row * arity);
        if (numbers != null) {
          numbers[row] = number;
        }
      }
      return;
    }
    HashedBatch hashed = new HashedBatch(batch, 0, count, arity);
    hashed.prefetchSlots(slots);
    if (oftenKnown) {
      hashed.prefetchRows(slots, pages, size);
    }
    int before = size;
    for (int row = 0; row < count; row++) {
      int number =
          size >= room || entered < size || dense != NOT_DENSE
              ? intern(batch, row * arity)
              : internHashed(hashed.hashes[row], batch, row * arity);
      if (numbers != null) {
        numbers[row] = number;
      }
    }
    oftenKnown = 8 * (size - before) < 7 * count;
  }

  /**
   * Removes most rows that are already here from a batch, and returns how many are left. It may run
   * beside {@link #addAll} on another thread: a stale view only leaves more rows in the batch.
   */
  public int dropKnown(long[] batch, int count) {
    Snapshot known = published;
    HashedBatch hashed = new HashedBatch(batch, 0, count, arity);
    if (known.slots.length > CACHED_SLOTS) {
      hashed.prefetchSlots(known.slots);
      hashed.prefetchRows(known.slots, known.pages, known.size);
    }
    int kept = 0;
    for (int row = 0; row < count; row++) {
      if (findAmong(known.slots, known.pages, known.size, hashed.hashes[row], batch, row * arity)
          < 0) {
        System.arraycopy(batch, row * arity, batch, kept++ * arity, arity);
      }
    }
    return kept;
  }

  private void rebuild(int spare) {
    published = NOTHING;
    if (arity != 1 || !rebuildDense()) {
      rebuildHashed(size + spare);
    }
    entered = size;
  }

  private boolean rebuildDense() {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      long value = get(row, 0);
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    long span = most - least;
    if (size == 0 || span < 0 || span > Math.min(12L * size + 512, MAX_SLOTS / 2)) {
      return false;
    }
    // Slack on both sides makes rebuilding rare, whichever way the values spread.
    long slack = span / 2 + 64;
    lowest = least - slack;
    int[] byValue = new int[(int) (span + 2 * slack)];
    for (int row = 0; row < size; row++) {
      byValue[(int) (get(row, 0) - lowest)] = row + 1;
    }
    dense = byValue;
    slots = NO_SLOTS;
    room = Integer.MAX_VALUE;
    return true;
  }

  private void rebuildHashed(int rows) {
    long wanted =
        Long.highestOneBit(Math.max(8, rows + rows / 2L)) * (rows < QUADRUPLES_BELOW ? 4 : 2);
    int[] table = new int[(int) Math.min(wanted, MAX_SLOTS)];
    for (int first = 0; first < size; first += REHASH_BATCH) {
      enter(table, first, Math.min(size - first, REHASH_BATCH));
    }
    slots = table;
    dense = NOT_DENSE;
    room = table.length == MAX_SLOTS ? Integer.MAX_VALUE : table.length / 3 * 2 + 2;
  }

  private void enter(int[] table, int first, int count) {
    HashedBatch hashed =
        new HashedBatch(pages[first >>> PAGE_BITS], (first & PAGE_MASK) * arity, count, arity);
    hashed.prefetchSlots(table);
    int mask = table.length - 1;
    for (int row = 0; row < count; row++) {
      long hash = hashed.hashes[row];
      int at = Hashing.slot(hash, table.length);
      while (table[at] != 0) {
        at = (at + 1) & mask;
      }
      table[at] = ((int) hash & ~mask) | (first + row + 1);
    }
  }
}
