package org.philog.engine.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to a {@link RowStore} from several threads at once. While it is in use, the store may
 * be read but not changed in any other way.
 *
 * <p>A thread claims the free slots of a batch's new rows, takes one range of row numbers for them
 * all, writes the rows and only then fills the slots. A row that may equal a claimed one waits for
 * the next pass. The lock is held only to count, but a small or dense store is simply filled under
 * it.
 */
public final class SharedRows {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int CLAIMED = -1;
  private static final int WAITS = -2;

  private final RowStore store;
  private final int arity;

  /** The table of the last batch, which holds only true rows even once it is replaced. */
  private volatile int @Nullable [] recentSlots;

  /** The rows of the batches that are under way. */
  private int underWay;

  private @Nullable Rehash rehash;
  private boolean oftenKnown;

  public SharedRows(RowStore store) {
    this.store = store;
    this.arity = store.arity();
  }

  /** As {@link RowStore#intern}. A known row is mostly found without the lock. */
  public int intern(long[] values) {
    int[] table = recentSlots;
    int row =
        table == null ? WAITS : probe(table, Hashing.of(values, 0, arity), values, 0, null, 0);
    if (row >= 0) {
      return row;
    }
    int[] number = new int[1];
    internAll(values, 1, number);
    return number[0];
  }

  /** As {@link RowStore#internAll}. */
  public void internAll(long[] batch, int count, int[] numbers) {
    // All is allocated first, since a failure must not leave a slot claimed.
    HashedBatch hashed = new HashedBatch(batch, 0, count, arity);
    int[] claims = new int[count];
    int[] table = enter(batch, count, numbers);
    if (table == null) {
      return;
    }
    int added = 0;
    try {
      if (table.length > RowStore.CACHED_SLOTS) {
        hashed.prefetchSlots(table);
        if (oftenKnown) {
          hashed.prefetchRows(table, store.pages());
        }
      }
      Arrays.fill(numbers, 0, count, WAITS);
      for (int waiting = count; waiting > 0; ) {
        int claimed = 0;
        waiting = 0;
        for (int row = 0; row < count; row++) {
          if (numbers[row] == WAITS) {
            numbers[row] = probe(table, hashed.hashes[row], batch, row * arity, claims, row);
            claimed += numbers[row] == CLAIMED ? 1 : 0;
            waiting += numbers[row] == WAITS ? 1 : 0;
          }
        }
        if (claimed > 0) {
          publish(table, batch, count, numbers, claims, allot(claimed));
          added += claimed;
        } else if (waiting > 0) {
          waitForOthers();
        }
      }
    } finally {
      leave(count, added);
    }
  }

  /**
   * The row's number, {@code CLAIMED} with its slot in {@code claims[place]}, or {@code WAITS}.
   * With no {@code claims}, it claims nothing.
   */
  private int probe(
      int[] table, long hash, long[] values, int from, int @Nullable [] claims, int place) {
    int mask = table.length - 1;
    int at = Hashing.slot(hash, table.length);
    while (true) {
      int slot = (int) SLOT.getAcquire(table, at);
      if (slot == 0) {
        if (claims == null) {
          return WAITS;
        } else if (SLOT.compareAndSet(table, at, 0, (int) hash | mask)) {
          claims[place] = at;
          return CLAIMED;
        }
        continue;
      }
      if (((slot ^ (int) hash) & ~mask) == 0) {
        if ((slot & mask) == mask) {
          return WAITS;
        } else if (store.holds((slot & mask) - 1, values, from)) {
          return (slot & mask) - 1;
        }
      }
      at = (at + 1) & mask;
    }
  }

  private void publish(
      int[] table, long[] batch, int count, int[] numbers, int[] claims, int first) {
    long[][] pages = store.pages();
    int mask = table.length - 1;
    int number = first;
    for (int row = 0; row < count; row++) {
      if (numbers[row] == CLAIMED) {
        long[] page = pages[number >>> RowStore.PAGE_BITS];
        int start = (number & RowStore.PAGE_MASK) * arity;
        for (int column = 0; column < arity; column++) {
          page[start + column] = batch[row * arity + column];
        }
        numbers[row] = number++;
        SLOT.setRelease(table, claims[row], (table[claims[row]] & ~mask) | number);
      }
    }
  }

  /** A hash table with room for a batch, or null if the batch was added under the lock. */
  private int @Nullable [] enter(long[] batch, int count, int[] numbers) {
    while (true) {
      Rehash running;
      synchronized (this) {
        int[] table = store.sharableSlots();
        if (table == null) {
          store.internAll(batch, count, numbers);
          return null;
        } else if (rehash == null && store.hasRoomFor(underWay + count)) {
          store.reserve(underWay + count);
          underWay += count;
          if (recentSlots != table) {
            recentSlots = table;
          }
          return table;
        } else if (rehash == null && underWay == 0) {
          rehash = new Rehash(RowStore.newSlots(store.size() + count));
        }
        running = rehash;
      }
      if (running == null || !running.help()) {
        waitForOthers();
      }
    }
  }

  /**
   * The wait is for one batch or page, so parking would cost more. The other thread may need this
   * core.
   */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void waitForOthers() {
    Thread.yield();
  }

  private synchronized int allot(int rows) {
    return store.allot(rows);
  }

  private synchronized void leave(int count, int added) {
    underWay -= count;
    oftenKnown = 8 * added < 7 * count;
  }

  /** Enters the rows in a larger table. Each thread that would otherwise wait takes some pages. */
  private final class Rehash {
    private final int[] table;
    private final int pages = (store.size() + RowStore.PAGE_MASK) >>> RowStore.PAGE_BITS;
    private final AtomicInteger taken = new AtomicInteger();
    private int done;

    Rehash(int[] table) {
      this.table = table;
    }

    /** Enters one page, if any is left. */
    boolean help() {
      int page = taken.get() < pages ? taken.getAndIncrement() : pages;
      if (page >= pages) {
        return false;
      }
      boolean entered = false;
      try {
        int end = Math.min(store.size(), (page + 1) << RowStore.PAGE_BITS);
        for (int first = page << RowStore.PAGE_BITS; first < end; first += RowStore.REHASH_BATCH) {
          enterFrom(first);
        }
        entered = true;
      } finally {
        finish(entered);
      }
      return true;
    }

    private void enterFrom(int first) {
      long[] hashes = store.hashesFrom(first, table);
      int mask = table.length - 1;
      for (int row = 0; row < hashes.length; row++) {
        int slot = ((int) hashes[row] & ~mask) | (first + row + 1);
        int at = Hashing.slot(hashes[row], table.length);
        while (table[at] != 0 || !SLOT.compareAndSet(table, at, 0, slot)) {
          at = (at + 1) & mask;
        }
      }
    }

    /** After a failure the table is given up, so that no thread waits for it. */
    private void finish(boolean entered) {
      synchronized (SharedRows.this) {
        if (rehash == this && (!entered || ++done == pages)) {
          rehash = null;
          if (entered) {
            store.useSlots(table);
          }
        }
      }
    }
  }
}
