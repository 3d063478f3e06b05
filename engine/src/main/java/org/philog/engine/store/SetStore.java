package org.philog.engine.store;

import java.util.Arrays;

/** Rows as a set of one column's values for each key, which is the other columns in their order. */
public final class SetStore {
  private final int column;
  private final RowStore keys;
  private final long[] key;
  private ValueSet[] sets = new ValueSet[8];

  public SetStore(int arity, int column) {
    this.column = column;
    this.keys = new RowStore(arity - 1);
    this.key = new long[arity - 1];
  }

  public int column() {
    return column;
  }

  /** A key's number here is its group. */
  public RowStore keys() {
    return keys;
  }

  /** The sets by group. */
  public ValueSet[] sets() {
    return sets;
  }

  /** The group of a key. A new one has an empty set, which the caller must fill. */
  public int group(long[] keyValues) {
    int group = keys.intern(keyValues, 0);
    if (group == sets.length) {
      sets = Arrays.copyOf(sets, 2 * group);
    }
    if (sets[group] == null) {
      sets[group] = new ValueSet();
    }
    return group;
  }

  /** The group to which a whole row belongs. */
  public int groupOfRow(long[] row) {
    for (int at = 0; at < key.length; at++) {
      key[at] = row[at < column ? at : at + 1];
    }
    return group(key);
  }

  public void add(long[] row) {
    int group = groupOfRow(row);
    sets[group].add(row[column]);
  }

  /** Writes a group's key into its columns of a whole row. */
  public void copyKey(int group, long[] row) {
    for (int at = 0; at < key.length; at++) {
      row[at < column ? at : at + 1] = keys.get(group, at);
    }
  }
}
