package org.philog.engine.store;

import java.util.Arrays;

/** Rows as a set of one column's values for each key, which is the other columns in their order. */
public final class SetStore {
  private static final int SAMPLED_SETS = 256;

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

  /** The mean number of words in some evenly spread sets. */
  public double sampleWords() {
    long words = 0;
    int sampled = 0;
    for (int group = 0; group < keys.size(); group += 1 + keys.size() / SAMPLED_SETS) {
      words += sets[group].words();
      sampled++;
    }
    return words / (double) Math.max(1, sampled);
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

  /** Gives a new key a set that may belong to other keys too. */
  public void addGroup(long[] keyValues, ValueSet set) {
    int group = keys.intern(keyValues, 0);
    if (group == sets.length) {
      sets = Arrays.copyOf(sets, 2 * group);
    }
    sets[group] = set;
  }

  /** The group to which a whole row belongs. */
  public int groupOfRow(long[] row) {
    return group(keyOf(row));
  }

  /** As {@link #groupOfRow}, but -1 for a new key. */
  public int findGroupOfRow(long[] row) {
    return keys.find(keyOf(row), 0);
  }

  private long[] keyOf(long[] row) {
    for (int at = 0; at < key.length; at++) {
      key[at] = row[at < column ? at : at + 1];
    }
    return key;
  }

  public void add(long[] row) {
    int group = groupOfRow(row);
    sets[group].add(row[column]);
  }

  /**
   * Fills an empty store with the first rows of another. It sorts their values by group first, so
   * that each set is built while it is in the cache.
   */
  public void fill(RowStore rows, int count) {
    int[] groupOfRow = new int[count];
    int[] ends = new int[count + 1];
    long[] row = new long[rows.arity()];
    for (int at = 0; at < count; at++) {
      rows.copyRow(at, row);
      groupOfRow[at] = groupOfRow(row);
      ends[groupOfRow[at] + 1]++;
    }
    for (int group = 1; group < keys.size(); group++) {
      ends[group] += ends[group - 1];
    }
    long[] values = new long[count];
    for (int at = 0; at < count; at++) {
      values[ends[groupOfRow[at]]++] = rows.get(at, column);
    }
    ValueSet scratch = new ValueSet();
    for (int group = 0; group < keys.size(); group++) {
      fillSet(sets[group], values, group == 0 ? 0 : ends[group - 1], ends[group], scratch);
    }
  }

  private static void fillSet(ValueSet set, long[] values, int from, int to, ValueSet scratch) {
    scratch.clear();
    for (int at = from; at < to; at++) {
      scratch.add(values[at]);
    }
    set.addAll(scratch);
  }

  /** Writes a group's key into its columns of a whole row. */
  public void copyKey(int group, long[] row) {
    for (int at = 0; at < key.length; at++) {
      row[at < column ? at : at + 1] = keys.get(group, at);
    }
  }
}
