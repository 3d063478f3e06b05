package org.philog.engine.compile;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.philog.engine.store.ValueSet;

/** The values and sets of an interpreted plan, each in a slot. Constants have slots too. */
final class Frame {
  long[] values = new long[16];
  ValueSet[] sets = new ValueSet[16];
  private Map<String, Integer> named = new HashMap<>();
  private int used;

  int slot(String name) {
    Integer known = named.get(name);
    if (known == null) {
      known = slot(0);
      named.put(name, known);
    }
    return known;
  }

  /** A new slot that starts with a value. */
  int slot(long value) {
    if (used == values.length) {
      values = Arrays.copyOf(values, 2 * used);
      sets = Arrays.copyOf(sets, 2 * used);
    }
    values[used] = value;
    return used++;
  }

  /**
   * Begins a nested body, and gives what {@link #leave} takes. A later body may reuse its names.
   */
  Map<String, Integer> enter() {
    Map<String, Integer> outer = named;
    named = new HashMap<>(outer);
    return outer;
  }

  void leave(Map<String, Integer> outer) {
    named = outer;
  }

  /** Gives a slot one more name. */
  void alias(String name, int slot) {
    named.put(name, slot);
  }

  /** Copies the values of some slots, and gives the array back. */
  long[] gather(int[] slots, long[] into) {
    long[] from = values;
    for (int at = 0; at < slots.length; at++) {
      into[at] = from[slots[at]];
    }
    return into;
  }
}
