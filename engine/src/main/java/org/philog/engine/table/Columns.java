package org.philog.engine.table;

import java.util.BitSet;

/** Sets of column numbers. */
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
}
