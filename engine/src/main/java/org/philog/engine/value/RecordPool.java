package org.philog.engine.value;

import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SharedRows;

/**
 * The records of one arity. Several threads may use it at once while it is {@link #share shared}.
 */
public final class RecordPool {
  private final RowStore records;

  /** Where {@link #find} looks. */
  private RowStore findable;

  private @Nullable SharedRows shared;

  RecordPool(int arity) {
    records = new RowStore(arity);
    findable = records;
  }

  /** No other thread is using the pool. */
  void share(boolean amongThreads) {
    shared = amongThreads ? new SharedRows(records) : null;
    findable = amongThreads ? records.snapshot() : records;
  }

  /** The record with these fields, which is made if it is new. */
  public long pack(long[] fields) {
    SharedRows sharing = shared;
    if (sharing == null) {
      return records.intern(fields, 0) + 1L;
    }
    int known = findable.find(fields, 0);
    return (known >= 0 ? known : sharing.intern(fields)) + 1L;
  }

  /**
   * As {@link #pack}, for {@code count} records whose fields lie end to end. It waits less for
   * memory.
   */
  public void packAll(long[] fields, int count, int[] packed) {
    if (shared == null) {
      records.internAll(fields, count, packed);
    } else {
      shared.internAll(fields, count, packed);
    }
    for (int at = 0; at < count; at++) {
      packed[at]++;
    }
  }

  /**
   * The record with these fields, or 0 if it was never made. While the pool is shared, only the
   * records from before count: no visible row can hold a later one.
   */
  public long find(long[] fields) {
    return findable.find(fields, 0) + 1L;
  }

  /** False for nil, and for a number that a cast made up. */
  public boolean has(long record) {
    return record > 0 && record <= records.size();
  }

  public long field(long record, int field) {
    return records.get((int) record - 1, field);
  }
}
