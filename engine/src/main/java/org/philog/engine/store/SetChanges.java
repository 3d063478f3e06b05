package org.philog.engine.store;

import java.util.Arrays;

/** New values for some groups of a {@link SetStore}. Emptying it costs only as much as it holds. */
public final class SetChanges {
  private ValueSet[] byGroup = new ValueSet[8];
  private int[] groups = new int[8];
  private int count;

  public int count() {
    return count;
  }

  /** The groups that have new values, in the first {@link #count()} places. */
  public int[] groups() {
    return groups;
  }

  /** The new values by group; null for a group that has none. */
  public ValueSet[] sets() {
    return byGroup;
  }

  public boolean has(int group) {
    return group < byGroup.length && byGroup[group] != null;
  }

  /** Takes over a set that is not empty, or unites it with the one that the group has. */
  public void put(int group, ValueSet values) {
    if (group >= byGroup.length) {
      byGroup = Arrays.copyOf(byGroup, 2 * group);
    }
    if (byGroup[group] != null) {
      byGroup[group].addAll(values);
      return;
    }
    if (count == groups.length) {
      groups = Arrays.copyOf(groups, 2 * count);
    }
    groups[count++] = group;
    byGroup[group] = values;
  }

  /** Adds one value to a group. */
  public void add(int group, long value, SetPool pool) {
    if (has(group)) {
      byGroup[group].add(value);
    } else {
      ValueSet values = pool.take();
      values.add(value);
      put(group, values);
    }
  }

  /** Puts the groups in order, which is about the order of their sets in memory. */
  public void sort() {
    if (count < byGroup.length / 64) {
      Arrays.sort(groups, 0, count);
      return;
    }
    int found = 0;
    for (int group = 0; found < count; group++) {
      groups[found] = group;
      found += byGroup[group] == null ? 0 : 1;
    }
  }

  @SuppressWarnings("NullAway") // The array's free places are null.
  public void clear() {
    for (int at = 0; at < count; at++) {
      byGroup[groups[at]] = null;
    }
    count = 0;
  }
}
