package org.philog.extractor.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.philog.extractor.Output;
import org.philog.ir.Value;

/** The rows of one relation until they are asked for. A row has its entities, then its numbers. */
final class RowBuffer {
  private final int entityColumns;
  private final int numberColumns;
  private final List<Value> entities = new ArrayList<>();
  private long[] numbers = new long[64];
  private int filled;

  RowBuffer(int entityColumns, int numberColumns) {
    this.entityColumns = entityColumns;
    this.numberColumns = numberColumns;
  }

  RowBuffer put(Value entity) {
    entities.add(entity);
    return this;
  }

  RowBuffer put(Node node) {
    node.used = true;
    return put(node.id);
  }

  RowBuffer put(long number) {
    if (filled == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * filled);
    }
    numbers[filled++] = number;
    return this;
  }

  int size() {
    return filled / numberColumns;
  }

  /** {@code column} counts the numbers alone. */
  long number(int row, int column) {
    return numbers[row * numberColumns + column];
  }

  void write(Output out) {
    int rows = size();
    for (int row = 0; row < rows; row++) {
      write(row, out);
    }
  }

  private void write(int row, Output out) {
    for (int column = 0; column < entityColumns; column++) {
      out.put(entities.get(row * entityColumns + column));
    }
    for (int column = 0; column < numberColumns; column++) {
      out.put(number(row, column));
    }
    out.end();
  }
}
