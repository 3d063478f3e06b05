package org.philog.engine.table;

import java.util.Arrays;
import java.util.List;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Relation.LatticeColumn;
import org.philog.engine.store.RowStore;
import org.philog.engine.value.Values;

/** Keeps one row for each key, whose lattice columns are the join of all that were offered. */
final class LatticeJoin implements Admission {
  private final int arity;
  private final List<LatticeColumn> lattice;
  private final Values values;

  /** Rows with their lattice columns zeroed. */
  private final RowStore keys;

  private long[][] current = new long[8][];

  LatticeJoin(Relation relation, Values values) {
    this.arity = relation.arity();
    this.lattice = relation.latticeColumns();
    this.values = values;
    this.keys = new RowStore(arity);
  }

  @Override
  public void offer(long[] batch, int from, RowLayout into) {
    long[] row = Arrays.copyOfRange(batch, from, from + arity);
    for (LatticeColumn column : lattice) {
      batch[from + column.column()] = 0;
    }
    int key = keys.intern(batch, from);
    if (key == current.length) {
      current = Arrays.copyOf(current, 2 * key);
    }
    long[] known = current[key];
    if (known != null) {
      for (LatticeColumn column : lattice) {
        int at = column.column();
        row[at] = column.join().apply(values, new long[] {known[at], row[at]});
      }
      if (Arrays.equals(row, known)) {
        return;
      }
      into.remove(known, 0);
    }
    current[key] = row;
    into.rows().add(row, 0);
  }
}
