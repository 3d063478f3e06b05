package org.philog.engine.table;

import org.jspecify.annotations.Nullable;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueList;

/** Spells out sets as whole rows, one at a time. */
final class SetRows {
  /** The row that the last {@link #advance()} reached. A caller may overwrite it. */
  final long[] row;

  private final SetStore store;
  private final @Nullable SetChanges changes;
  private final ValueList values = new ValueList();
  private int next;
  private int left;
  private int place = -1;
  private int group;

  /** All rows of a store. */
  SetRows(SetStore store) {
    this(store, null);
  }

  /** Those of some changes to it. */
  SetRows(SetStore store, @Nullable SetChanges changes) {
    this.store = store;
    this.changes = changes;
    this.row = new long[store.keys().arity() + 1];
  }

  boolean advance() {
    while (left == 0) {
      if (++place >= (changes == null ? store.keys().size() : changes.count())) {
        return false;
      }
      group = changes == null ? place : changes.groups()[place];
      left = values.load((changes == null ? store.sets() : changes.sets())[group]);
      next = 0;
    }
    left--;
    store.copyKey(group, row);
    row[store.column()] = values.values()[next++];
    return true;
  }

  int group() {
    return group;
  }
}
