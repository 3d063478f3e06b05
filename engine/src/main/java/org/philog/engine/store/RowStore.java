package org.philog.engine.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Distinct rows of one width, numbered in the order in which they came.
 *
 * <p>Rows lie in pages and never change, so a reader that holds {@link #pages()} may go on reading
 * the rows that it knew of while another thread adds more. The lookup table is built on first need.
 * Where one column tells the rows apart and its values lie close together, it is an array indexed
 * by that column, and the other columns need no hashing. Otherwise it is a hash table of row
 * numbers.
 */
public final class RowStore {
  public static final int PAGE_BITS = 12;
  public static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
  public static final int MAX_ROWS = 1_000_000_000;

  /** Rows that are hashed at a time. It divides a page. */
  static final int REHASH_BATCH = 256;

  /** A hash table up to this size stays in the cache. */
  static final int CACHED_SLOTS = 1 << 16;

  private static final int MAX_SLOTS = 1 << 30;
  private static final int QUADRUPLES_BELOW = 1 << 20;
  private static final int[] NO_SLOTS = new int[1];
  private static final int[] NOT_DENSE = new int[0];

  private final int arity;
  private volatile long[][] pages;
  private int size;
  private int capacity = 8;

  /** A row's number plus one in the bits that index the table, and part of its hash in the rest. */
  private int[] slots = NO_SLOTS;

  /** A row's number plus one, at its value in {@code denseColumn} less {@code lowest}. */
  private int[] dense = NOT_DENSE;

  private int denseColumn;
  private long lowest;

  /** One bit for each column in which two rows are known to agree. */
  private long repeating;

  private int entered;
  private int room;
  private boolean oftenKnown;

  /**
   * How many rows came each greater than the last. While that is all, no lookup is needed to add
   * one.
   */
  private int sizeInOrder;

  public RowStore(int arity) {
    this.arity = arity;
    this.pages = new long[][] {new long[capacity * arity]};
  }

  private RowStore(RowStore store) {
    arity = store.arity;
    pages = store.pages;
    size = store.size;
    slots = store.slots;
    dense = store.dense;
    denseColumn = store.denseColumn;
    lowest = store.lowest;
  }

  /**
   * A store in which any thread may {@code find} the rows that are here now, while others add more.
   * It shares this one's arrays, and must not be changed.
   */
  public RowStore snapshot() {
    prepareLookup();
    return new RowStore(this);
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

  /** As {@link #append}, for {@code count} rows that lie end to end. */
  public void appendAll(long[] batch, int count) {
    reserve(count);
    for (int done = 0; done < count; ) {
      int part = Math.min(count - done, PAGE_MASK + 1 - (size & PAGE_MASK));
      System.arraycopy(
          batch, done * arity, pages[size >>> PAGE_BITS], (size & PAGE_MASK) * arity, part * arity);
      size += part;
      done += part;
    }
  }

  /** As {@link #append}, but keeps the lookup table current once there is one. */
  public int addNew(long[] values, int from) {
    return room > 0 ? intern(values, from) : append(values, from);
  }

  /** Overwrites a row that no reader knows of yet. It does nothing once there is a lookup table. */
  public boolean replace(int row, long[] values, int from) {
    if (room == 0) {
      System.arraycopy(values, from, pages[row >>> PAGE_BITS], (row & PAGE_MASK) * arity, arity);
    }
    return room == 0;
  }

  /** An empty store that takes over these pages. A row here is valid until it has as many rows. */
  public RowStore emptied() {
    RowStore empty = new RowStore(arity);
    empty.pages = pages;
    empty.capacity = capacity;
    return empty;
  }

  /** Makes pages for so many more rows. */
  void reserve(int rows) {
    while (capacity - size < rows) {
      addPage();
    }
  }

  private void addPage() {
    if (capacity <= PAGE_MASK) {
      pages = new long[][] {Arrays.copyOf(pages[0], 8 * capacity * arity)};
      capacity *= 8;
      return;
    }
    if (capacity >= MAX_ROWS) {
      throw new OutOfMemoryError("more than " + MAX_ROWS + " rows");
    }
    int page = capacity >>> PAGE_BITS;
    long[][] more = page == pages.length ? Arrays.copyOf(pages, page * 2) : pages;
    more[page] = new long[arity << PAGE_BITS];
    pages = more;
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
    entered = 0;
    room = 0;
  }

  /** The number of the row of a one-column store, or -1. A snapshot may also find a later row. */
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
    int slot;
    for (int at = Hashing.slot(hash, table.length); (slot = table[at]) != 0; at = (at + 1) & mask) {
      int row = (slot & mask) - 1;
      if (((slot ^ (int) hash) & ~mask) == 0
          && row < size
          && pages[row >>> PAGE_BITS][row & PAGE_MASK] == value) {
        return row;
      }
    }
    return -1;
  }

  /** The number of the row that starts at {@code values[from]}, or -1. */
  public int find(long[] values, int from) {
    if (dense != NOT_DENSE) {
      long offset = values[from + denseColumn] - lowest;
      int row = offset >= 0 && offset < dense.length ? dense[(int) offset] - 1 : -1;
      return row >= 0 && row < size && (arity == 1 || holds(row, values, from)) ? row : -1;
    }
    long hash = Hashing.of(values, from, arity);
    int[] table = slots;
    int mask = table.length - 1;
    int slot;
    for (int at = Hashing.slot(hash, table.length); (slot = table[at]) != 0; at = (at + 1) & mask) {
      int row = (slot & mask) - 1;
      if (((slot ^ (int) hash) & ~mask) == 0 && row < size && holds(row, values, from)) {
        return row;
      }
    }
    return -1;
  }

  boolean holds(int row, long[] values, int from) {
    long[] page = pages[row >>> PAGE_BITS];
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
    long offset = values[from + denseColumn] - lowest;
    if (offset >= 0 && offset < dense.length) {
      int known = dense[(int) offset] - 1;
      if (known < 0) {
        dense[(int) offset] = append(values, from) + 1;
        return entered++;
      } else if (arity == 1 || holds(known, values, from)) {
        return known;
      }
      repeating |= 1L << denseColumn;
    }
    int row = append(values, from);
    rebuild(1);
    return row;
  }

  private int internHashed(long hash, long[] values, int from) {
    int[] table = slots;
    int mask = table.length - 1;
    int at = Hashing.slot(hash, table.length);
    for (int slot; (slot = table[at]) != 0; at = (at + 1) & mask) {
      if (((slot ^ (int) hash) & ~mask) == 0 && holds((slot & mask) - 1, values, from)) {
        return (slot & mask) - 1;
      }
    }
    int row = append(values, from);
    table[at] = ((int) hash & ~mask) | (row + 1);
    entered++;
    return row;
  }

  /**
   * Adds those of {@code count} rows that are new. Rows that come in order, as those of a sorted
   * file or with fresh symbols do, need no lookup table.
   */
  public void addAll(long[] batch, int count) {
    if (continuesOrder(batch, count)) {
      appendAll(batch, count);
      sizeInOrder = size;
    } else {
      internAll(batch, count, null);
    }
  }

  private boolean continuesOrder(long[] batch, int count) {
    int last = size - 1;
    boolean ascending =
        room == 0
            && size == sizeInOrder
            && count > 0
            && (size == 0
                || isBelow(pages[last >>> PAGE_BITS], (last & PAGE_MASK) * arity, batch, 0));
    for (int row = 1; ascending && row < count; row++) {
      ascending = isBelow(batch, (row - 1) * arity, batch, row * arity);
    }
    return ascending;
  }

  private boolean isBelow(long[] left, int leftFrom, long[] right, int rightFrom) {
    for (int column = 0; column < arity; column++) {
      if (left[leftFrom + column] != right[rightFrom + column]) {
        return left[leftFrom + column] < right[rightFrom + column];
      }
    }
    return false;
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
      hashed.prefetchRows(slots, pages);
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

  private void rebuild(int spare) {
    for (int column = 0; column < Math.min(arity, Long.SIZE); column++) {
      if ((repeating & (1L << column)) == 0 && rebuildDense(column, spare > 0)) {
        entered = size;
        return;
      }
    }
    int[] table = newSlots(size + spare);
    for (int first = 0; first < size; first += REHASH_BATCH) {
      enter(table, first);
    }
    useSlots(table);
  }

  private boolean rebuildDense(int column, boolean growing) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    long widest = Math.min((arity == 1 ? 8L : 4L) * size + 512, MAX_SLOTS / 4);
    for (int row = 0; row < size; row++) {
      long value = get(row, column);
      least = value < least ? value : least;
      most = value > most ? value : most;
      if (most - least < 0 || most - least > widest) {
        return false;
      }
    }
    long span = most - least;
    if (size == 0 || span < size - 1L) {
      repeating |= size == 0 ? 0 : 1L << column;
      return false;
    }
    // Slack makes rebuilding rare. Most of it goes where the newest value lies.
    long newest = get(size - 1, column);
    long slack = !growing ? 0 : (newest == least ? span : span / 8) + 64;
    long above = !growing ? 1 : (newest == least ? span / 8 : span) + 64;
    int[] byValue = new int[(int) (slack + span + above)];
    for (int row = 0; row < size; row++) {
      int offset = (int) (get(row, column) - least + slack);
      if (byValue[offset] != 0) {
        repeating |= 1L << column;
        return false;
      }
      byValue[offset] = row + 1;
    }
    lowest = least - slack;
    dense = byValue;
    denseColumn = column;
    slots = NO_SLOTS;
    room = Integer.MAX_VALUE;
    return true;
  }

  /** An empty hash table that suits so many rows. */
  static int[] newSlots(int rows) {
    long wanted =
        Long.highestOneBit(Math.max(8, rows + rows / 2L)) * (rows < QUADRUPLES_BELOW ? 4 : 2);
    return new int[(int) Math.min(wanted, MAX_SLOTS)];
  }

  /** Takes a hash table in which every row is entered. */
  void useSlots(int[] table) {
    slots = table;
    dense = NOT_DENSE;
    entered = size;
    room = table.length == MAX_SLOTS ? Integer.MAX_VALUE : table.length / 3 * 2 + 2;
  }

  /** The hashes of a batch of stored rows, with their places in a table already in the cache. */
  long[] hashesFrom(int first, int[] table) {
    int count = Math.min(size - first, REHASH_BATCH);
    HashedBatch hashed =
        new HashedBatch(pages[first >>> PAGE_BITS], (first & PAGE_MASK) * arity, count, arity);
    hashed.prefetchSlots(table);
    return hashed.hashes;
  }

  private void enter(int[] table, int first) {
    long[] hashes = hashesFrom(first, table);
    int mask = table.length - 1;
    for (int row = 0; row < hashes.length; row++) {
      long hash = hashes[row];
      int at = Hashing.slot(hash, table.length);
      while (table[at] != 0) {
        at = (at + 1) & mask;
      }
      table[at] = ((int) hash & ~mask) | (first + row + 1);
    }
  }

  // What SharedRows needs, to add rows from several threads.

  /** The hash table, if it is current and whole pages hold the rows; otherwise null. */
  int @Nullable [] sharableSlots() {
    return dense == NOT_DENSE && entered == size && size > PAGE_MASK ? slots : null;
  }

  boolean hasRoomFor(int rows) {
    return rows <= room - size;
  }

  /** Counts so many rows as stored and entered, and gives the number of the first. */
  int allot(int rows) {
    entered += rows;
    size += rows;
    return size - rows;
  }
}
