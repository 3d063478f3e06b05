package org.philog.engine.table;

import java.util.Arrays;
import java.util.BitSet;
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
  private final int[] keyColumns;
  private final RowStore keys;
  private final long[] keyBatch;
  private final int[] keyNumbers = new int[RowWriter.BATCH_ROWS];
  private final long[] operands = new long[2];

  /** For each key, the number of its row plus one. */
  private int[] rowOfKey = new int[8];

  LatticeJoin(Relation relation, Values values) {
    this.arity = relation.arity();
    this.lattice = relation.latticeColumns();
    this.values = values;
    BitSet others = new BitSet();
    others.set(0, arity);
    for (LatticeColumn column : lattice) {
      others.clear(column.column());
    }
    this.keyColumns = Columns.toArray(others);
    this.keys = new RowStore(keyColumns.length);
    this.keyBatch = new long[RowWriter.BATCH_ROWS * keyColumns.length];
  }

  @Override
  public void offer(long[] batch, int count, RowLayout into) {
    for (int row = 0; row < count; row++) {
      for (int at = 0; at < keyColumns.length; at++) {
        keyBatch[row * keyColumns.length + at] = batch[row * arity + keyColumns[at]];
      }
    }
    keys.internAll(keyBatch, count, keyNumbers);
    if (keys.size() > rowOfKey.length) {
      rowOfKey = Arrays.copyOf(rowOfKey, 2 * keys.size());
    }
    for (int row = 0; row < count; row++) {
      offer(batch, row * arity, keyNumbers[row], into);
    }
  }

  private void offer(long[] batch, int from, int key, RowLayout into) {
    int known = rowOfKey[key] - 1;
    if (known >= 0) {
      if (!join(batch, from, into.rows(), known)) {
        return;
      }
      into.remove(known);
    }
    rowOfKey[key] = into.rows().addNew(batch, from) + 1;
  }

  /** Joins a known row into the offered one, and says whether the result differs from the known. */
  private boolean join(long[] batch, int from, RowStore rows, int known) {
    boolean differs = false;
    for (int at = 0; at < lattice.size(); at++) {
      int column = lattice.get(at).column();
      long old = rows.get(known, column);
      operands[0] = old;
      operands[1] = batch[from + column];
      batch[from + column] = lattice.get(at).join().apply(values, operands);
      differs |= batch[from + column] != old;
    }
    return differs;
  }

  @Override
  public void renumber(int[] newNumbers) {
    for (int key = 0; key < keys.size(); key++) {
      rowOfKey[key] = newNumbers[rowOfKey[key] - 1] + 1;
    }
  }
}
