package org.philog.engine.table;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.store.Order;

/** Sets of column numbers, and the orders of their values. */
public final class Columns {
  private Columns() {}

  /** The columns in ascending order. A stream would cost a cold JVM some milliseconds. */
  public static int[] toArray(BitSet columns) {
    int[] array = new int[columns.cardinality()];
    int column = -1;
    for (int at = 0; at < array.length; at++) {
      column = columns.nextSetBit(column + 1);
      array[at] = column;
    }
    return array;
  }

  /** How a comparison ranks a column's values, or null if it is no inequality of numbers. */
  public static @Nullable Order orderOf(Comparator comparator) {
    return switch (comparator) {
      case LESS, LESS_OR_EQUAL -> Order.SIGNED;
      case UNSIGNED_LESS, UNSIGNED_LESS_OR_EQUAL -> Order.UNSIGNED;
      case FLOAT_LESS, FLOAT_LESS_OR_EQUAL -> Order.FLOAT;
      default -> null;
    };
  }
}
