package org.philog.engine.table;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;

/** What the layouts that keep a set for each key share: reading, and copies in other forms. */
abstract sealed class GroupedLayout implements Layout permits SetLayout, EquivalenceLayout {
  final int arity;
  final SetStore store;
  SetChanges delta = new SetChanges();
  long size;
  long deltaSize;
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
      for (SetRows all = new SetRows(store); all.advance(); ) {
        copy.append(all.row, 0);
      }
      rowCopy = copy;
    }
    return rowCopy;
  }

  /**
   * Brings the copy as rows up to date with a new delta, if there is one.
   *
   * @param exact whether no row of the delta was there before
   */
  final void extendRowCopy(boolean exact) {
    RowStore copy = rowCopy;
    if (copy != null) {
      for (SetRows fresh = new SetRows(store, delta); fresh.advance(); ) {
        if (exact) {
          copy.addNew(fresh.row, 0);
        } else {
          copy.add(fresh.row, 0);
        }
      }
    }
  }

  @Override
  public final void forEach(Consumer<long[]> action) {
    for (SetRows all = new SetRows(store); all.advance(); ) {
      action.accept(all.row);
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
