package org.philog.engine.table;

import java.util.BitSet;
import org.philog.engine.store.Order;
import org.philog.engine.store.RowIndex;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;

/**
 * The arrays behind an {@link Access}, fixed for one run of a join. Generated code reads the
 * fields.
 */
public final class View {
  private static final RowStore NO_ROWS = new RowStore(0);
  private static final RowIndex NO_INDEX = new RowIndex(NO_ROWS, new int[0], -1, Order.SIGNED);
  private static final SetChanges NO_CHANGES = new SetChanges();

  private final Access access;
  private RowStore entries = NO_ROWS;

  /** The pages of the entries. */
  public long[][] pages = NO_ROWS.pages();

  /** The range of visible entries; for the delta of sets, a range of {@link #groups}. */
  public int from;

  public int to;

  /** Where a whole entry is looked up. */
  public RowStore keys = NO_ROWS;

  public RowIndex index = NO_INDEX;

  public int[] rows = NO_INDEX.rows();
  public int[] groups = NO_CHANGES.groups();
  public ValueSet[] sets = NO_CHANGES.sets();
  public BitSet dead = new BitSet(0);

  public View(Access access) {
    this.access = access;
  }

  public Access access() {
    return access;
  }

  /** Catches up with the table, and builds whatever index or copy is missing. */
  public void refresh() {
    Table table = access.table();
    // Other threads may be reading the table too, or adding pending rows.
    synchronized (table.layout()) {
      open(table);
    }
  }

  private void open(Table table) {
    RowStore before = entries;
    int visible = access.readsSets() ? openSets(table) : openRows(table);
    pages = entries.pages();
    if (access.method() == Access.Method.FIND) {
      entries.prepareLookup();
      // Threads may add to a growing table while they look into it.
      keys = table.isFinished() || access.readsSets() ? entries : entries.snapshot();
    } else if (access.method() == Access.Method.INDEX) {
      if (entries != before) {
        index = table.indexes().get(entries, keyPlaces(), access.sortColumn(), access.order());
      }
      index.extendTo(visible, table.isFinished());
      rows = index.rows();
    }
  }

  private int openRows(Table table) {
    entries = table.rows();
    from = 0;
    to = entries.size();
    if (table.layout() instanceof RowLayout layout) {
      dead = layout.dead();
      from = access.version() == Version.DELTA ? layout.deltaStart() : 0;
      to = access.version() == Version.OLD ? layout.deltaStart() : (int) layout.size();
      return (int) layout.size();
    }
    return to;
  }

  private int openSets(Table table) {
    SetStore store = table.sets(access.setColumn());
    entries = store.keys();
    sets = store.sets();
    to = entries.size();
    if (access.version() == Version.DELTA) {
      SetChanges delta = ((GroupedLayout) table.layout()).delta;
      groups = delta.groups();
      sets = delta.sets();
      to = delta.count();
    }
    return entries.size();
  }

  public boolean readsDeltaSets() {
    return access.readsSets() && access.version() == Version.DELTA;
  }

  /** Until the next refresh, shows all keys and their stored sets in place of a delta of sets. */
  public void showEveryKey(boolean backwards) {
    sets = access.table().sets(access.setColumn()).sets();
    to = entries.size();
    groups = new int[to];
    for (int at = 0; at < to; at++) {
      groups[at] = backwards ? to - 1 - at : at;
    }
  }

  private int[] keyPlaces() {
    int[] places = access.keyColumns().clone();
    for (int at = 0; at < places.length; at++) {
      places[at] = access.place(places[at]);
    }
    return places;
  }

  /** The set of a group, or an empty one for -1. */
  public ValueSet setOrEmpty(int group) {
    return group < 0 ? ValueSet.EMPTY : sets[group];
  }
}
