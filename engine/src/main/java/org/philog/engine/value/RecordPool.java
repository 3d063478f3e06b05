package org.philog.engine.value;

import org.philog.engine.store.RowStore;

/** The records of one arity. Several threads may read, but only while none packs. */
public final class RecordPool {
  private final RowStore records;

  RecordPool(int arity) {
    records = new RowStore(arity);
  }

  /** The record with these fields, which is made if it is new. */
  public long pack(long[] fields) {
    return records.intern(fields, 0) + 1L;
  }

  /**
   * As {@link #pack}, for {@code count} records whose fields lie end to end. It waits less for
   * memory.
   */
  public void packAll(long[] fields, int count, int[] packed) {
    records.internAll(fields, count, packed);
    for (int at = 0; at < count; at++) {
      packed[at]++;
    }
  }

  /** The record with these fields, or 0 if it was never made. */
  public long find(long[] fields) {
    return records.find(fields, 0) + 1L;
  }

  /** False for nil, and for a number that a cast made up. */
  public boolean has(long record) {
    return record > 0 && record <= records.size();
  }

  public long field(long record, int field) {
    return records.get((int) record - 1, field);
  }
}
