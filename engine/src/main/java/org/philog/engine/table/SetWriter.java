package org.philog.engine.table;

import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetChanges;
import org.philog.engine.store.SetPool;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;

/** One thread's new values for a table of sets. Select a key, then add to it. */
public final class SetWriter {
  private final SetStore store;
  private final RowStore keys;
  private final long[] key;
  private SetChanges changes = new SetChanges();

  /** Rows whose keys the store does not have yet. */
  private SetStore newKeys;

  final SetPool pool = new SetPool();
  private ValueSet spare = new ValueSet();
  private int group;
  private boolean storesAtOnce;

  SetWriter(SetStore store) {
    this.store = store;
    this.keys = store.keys();
    this.key = new long[keys.arity()];
    this.newKeys = new SetStore(key.length + 1, key.length);
  }

  /** Where a caller puts a key before {@link #select()}. */
  public long[] key() {
    return key;
  }

  /** Whether {@link #addAll} also changes the store, which then no other thread may use. */
  public void storeAtOnce(boolean atOnce) {
    storesAtOnce = atOnce;
  }

  public void select() {
    group = keys.find(key, 0);
  }

  public void add(long value) {
    if (group < 0) {
      setOfNewKey().add(value);
    } else if (!store.sets()[group].contains(value)) {
      changes.add(group, value, pool);
    }
  }

  /** {@code values} is not empty. */
  public void addAll(ValueSet values) {
    if (group < 0) {
      setOfNewKey().addAll(values);
      return;
    }

    ValueSet target = !storesAtOnce && changes.has(group) ? changes.sets()[group] : spare;
    target.addDifference(values, store.sets()[group]);
    if (!spare.isEmpty()) {
      if (storesAtOnce) {
        store.sets()[group].addAll(spare);
      }
      changes.put(group, spare);
      spare = pool.take();
    }
  }

  private ValueSet setOfNewKey() {
    int newKey = newKeys.group(key);
    return newKeys.sets()[newKey];
  }

  void addRow(long[] values, int from) {
    int column = store.column();
    for (int at = 0; at < key.length; at++) {
      key[at] = values[from + (at < column ? at : at + 1)];
    }
    select();
    add(values[from + column]);
  }

  long rows() {
    long rows = 0;
    for (int at = 0; at < changes.count(); at++) {
      rows += changes.sets()[changes.groups()[at]].size();
    }
    for (int newKey = 0; newKey < newKeys.keys().size(); newKey++) {
      rows += newKeys.sets()[newKey].size();
    }
    return rows;
  }

  /** Hands over the changes to known keys, and goes on with {@code empty}. */
  SetChanges exchange(SetChanges empty) {
    SetChanges taken = changes;
    changes = empty;
    return taken;
  }

  /** What it has found for known keys. */
  SetChanges changes() {
    return changes;
  }

  /**
   * Gives new keys their groups in the store, and {@code merged} a set for each key that changed.
   * Where {@code merged} has a known key's set already, the caller must unite the two.
   */
  void announceIn(SetChanges merged) {
    for (int at = 0; at < changes.count(); at++) {
      int changed = changes.groups()[at];
      if (!merged.has(changed)) {
        merged.put(changed, changes.sets()[changed]);
      }
    }
    int count = newKeys.keys().size();
    for (int newKey = 0; newKey < count; newKey++) {
      newKeys.keys().copyRow(newKey, key);
      merged.put(store.group(key), newKeys.sets()[newKey]);
    }
    if (count > 0) {
      newKeys = new SetStore(key.length + 1, key.length);
    }
  }
}
