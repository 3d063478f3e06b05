package org.philog.engine.value;

import java.util.Arrays;

/** Numbers records from 1, separately for each arity; 0 is nil. */
public final class RecordTable {
  private RecordPool[] pools = new RecordPool[0];

  /** The records with so many fields. */
  public synchronized RecordPool pool(int arity) {
    if (arity >= pools.length) {
      int known = pools.length;
      pools = Arrays.copyOf(pools, arity + 1);
      for (int each = known; each <= arity; each++) {
        pools[each] = new RecordPool(each);
      }
    }
    return pools[arity];
  }

  /** Comes before and after a time in which several threads make records. They make no new pool. */
  public synchronized void share(boolean amongThreads) {
    for (RecordPool pool : pools) {
      pool.share(amongThreads);
    }
  }

  public long pack(long... fields) {
    return pool(fields.length).pack(fields);
  }

  /** The fields of a record that is not nil. */
  public long[] unpack(long record, int arity) {
    RecordPool pool = pool(arity);
    long[] fields = new long[arity];
    for (int field = 0; field < arity; field++) {
      fields[field] = pool.field(record, field);
    }
    return fields;
  }
}
