package org.philog.engine.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;

/**
 * A set of one column's values for each key, so that a rule can move whole sets.
 *
 * <p>The store does not change during a round, but in a sweep on one thread. Each thread gathers
 * what is new in its own writer, and a commit merges them.
 */
final class SetLayout extends GroupedLayout {
  private final List<SetWriter> writers = new ArrayList<>();
  private final @Nullable SetStore[] copies;

  /** Takes over the old, delta and pending rows of a table. */
  SetLayout(RowLayout from, int column) {
    super(from.rows().arity(), column);
    copies = new SetStore[arity];
    size = from.size();
    deltaSize = from.deltaSize();
    RowStore rows = from.rows();
    long[] row = new long[arity];
    for (int at = 0; at < size; at++) {
      rows.copyRow(at, row);
      take(row, at >= from.deltaStart());
    }
    SetWriter pending = writer(0);
    for (int at = (int) size; at < rows.size(); at++) {
      rows.copyRow(at, row);
      pending.addRow(row, 0);
    }
  }

  /** Takes over the old and delta rows of a table that has the sets of another column. */
  SetLayout(SetLayout from, int column) {
    super(from.arity, column);
    copies = new SetStore[arity];
    size = from.size;
    deltaSize = from.deltaSize;
    from.forEach(row -> take(row, false));
    from.forEachInDelta(row -> take(row, true));
  }

  private void take(long[] row, boolean inDelta) {
    int group = store.groupOfRow(row);
    store.sets()[group].add(row[store.column()]);
    if (inDelta) {
      delta.add(group, row[store.column()], writer(0).pool);
    }
  }

  SetWriter writer(int worker) {
    while (writers.size() <= worker) {
      writers.add(new SetWriter(store));
    }
    return writers.get(worker);
  }

  /** A row that two threads found counts twice. */
  long pendingRows() {
    long rows = 0;
    for (SetWriter writer : writers) {
      rows += writer.rows();
    }
    return rows;
  }

  @Override
  public SetStore sets(int column) {
    if (column == store.column()) {
      return store;
    }
    SetStore copy = copies[column];
    if (copy == null) {
      copy = new SetStore(arity, column);
      forEach(copy::add);
      copies[column] = copy;
    }
    return copy;
  }

  @Override
  public boolean hasSets(int column) {
    return column == store.column() || copies[column] != null;
  }

  @Override
  public BatchSink sink(boolean distinct) {
    SetWriter writer = writer(0);
    return (batch, count, shared) -> {
      for (int row = 0; row < count; row++) {
        writer.addRow(batch, row * arity);
      }
    };
  }

  @Override
  public void commit() {
    int reclaimed = 0;
    for (SetWriter writer : writers) {
      reclaimed = writer.pool.reclaim(delta, reclaimed);
    }
    delta.clear();
    SetChanges changes = writer(0).exchange(delta);
    for (SetWriter writer : writers) {
      writer.drainInto(changes);
    }
    changes.sort();
    delta = changes;
    deltaSize = 0;
    for (int at = 0; at < changes.count(); at++) {
      apply(changes.groups()[at]);
    }
    size += deltaSize;
    extendRowCopy();
    for (SetStore copy : copies) {
      if (copy != null) {
        forEachInDelta(copy::add);
      }
    }
  }

  private void apply(int group) {
    ValueSet fresh = delta.sets()[group];
    store.sets()[group].addAll(fresh);
    deltaSize += fresh.size();
  }

  @Override
  public void finish() {
    delta = new SetChanges();
    deltaSize = 0;
    writers.clear();
  }
}
