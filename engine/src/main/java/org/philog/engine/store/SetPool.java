package org.philog.engine.store;

import java.util.Arrays;

/**
 * One thread's supply of empty sets. A delta lives for a round, which is long enough for the
 * garbage collector to copy it, so using its sets again is much cheaper than making new ones.
 */
public final class SetPool {
  private ValueSet[] free = new ValueSet[8];
  private int count;
  private int owed;

  public ValueSet take() {
    owed++;
    return count > 0 ? free[--count] : new ValueSet();
  }

  /**
   * Takes back as many of a spent delta's sets as it gave out, from a place on. Returns the next
   * place.
   */
  public int reclaim(SetChanges spent, int from) {
    int taken = Math.min(Math.max(0, owed - count), spent.count() - from);
    if (count + taken > free.length) {
      free = Arrays.copyOf(free, 2 * (count + taken));
    }
    for (int at = from + taken - 1; at >= from; at--) {
      free[count++] = spent.sets()[spent.groups()[at]].recycle();
    }
    owed = 0;
    return from + taken;
  }
}
