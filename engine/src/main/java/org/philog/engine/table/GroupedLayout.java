package org.philog.engine.table;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueList;
import org.philog.engine.store.ValueSet;

/** What the layouts that keep a set for each key share: reading, and copies in other forms. */
abstract sealed class GroupedLayout implements Layout permits SetLayout, EquivalenceLayout {
  final int arity;
  final SetStore store;
  SetChanges delta = new SetChanges();
  long size;
  long deltaSize;

  private final ValueList members = new ValueList();
  private @Nullable RowStore rowCopy;

  GroupedLayout(int arity, int column) {
    this.arity = arity;
    this.store = new SetStore(arity, column);
  }

  @Override
  public final long size() {
    return size;
  }

  @Override
  public final long deltaSize() {
    return deltaSize;
  }

  @Override
  public final int setColumn() {
    return store.column();
  }

  @Override
  public final RowStore rows() {
    if (rowCopy == null) {
      RowStore copy = new RowStore(arity);
      forEach(row -> copy.append(row, 0));
      rowCopy = copy;
    }
    return rowCopy;
  }

  /** Brings the copy as rows up to date with a new delta, if there is one. */
  final void extendRowCopy() {
    RowStore copy = rowCopy;
    if (copy != null) {
      forEachInDelta(row -> copy.add(row, 0));
    }
  }

  @Override
  public final void forEach(Consumer<long[]> action) {
    // The action may read this table again, so it shares no buffer.
    ValueList list = new ValueList();
    long[] row = new long[arity];
    for (int group = 0; group < store.keys().size(); group++) {
      spell(group, store.sets()[group], list, row, action);
    }
  }

  final void forEachInDelta(Consumer<long[]> action) {
    long[] row = new long[arity];
    for (int at = 0; at < delta.count(); at++) {
      int group = delta.groups()[at];
      spell(group, delta.sets()[group], members, row, action);
    }
  }

  private void spell(int group, ValueSet set, ValueList list, long[] row, Consumer<long[]> action) {
    int count = list.load(set);
    for (int at = 0; at < count; at++) {
      store.copyKey(group, row);
      row[store.column()] = list.values()[at];
      action.accept(row);
    }
  }

  @Override
  public void sample(Gaps gaps, Consumer<long[]> action) {
    long[] row = new long[arity];
    long next = gaps.next() - 1;
    for (int group = 0; group < store.keys().size(); group++) {
      ValueSet set = store.sets()[group];
      long count = set.size();
      if (next < count) {
        members.load(set);
        store.copyKey(group, row);
      }
      for (; next < count; next += gaps.next()) {
        row[store.column()] = members.values()[(int) next];
        action.accept(row);
      }
      next -= count;
    }
  }

  @Override
  public final void collectDelta(int column, ValueSet into) {
    for (int at = 0; at < delta.count(); at++) {
      int group = delta.groups()[at];
      if (column == store.column()) {
        into.addAll(delta.sets()[group]);
      } else {
        into.add(store.keys().get(group, column < store.column() ? column : column - 1));
      }
    }
  }
}
