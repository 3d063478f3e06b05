package org.philog.engine.table;

import org.philog.engine.value.RecordTable;

/** Takes rows with some records spelled out as their fields, and packs those a batch at a time. */
public final class PackingSink implements BatchSink {
  private final int[] fieldCounts;
  private final RecordTable records;
  private final BatchSink target;
  private final long[] rows;
  private final long[] fields;
  private final int[] packed = new int[RowWriter.BATCH_ROWS];
  private final int width;

  /**
   * {@code fieldCounts} has, for each column, the fields that stand for it, or 0 for its own value.
   */
  public PackingSink(int[] fieldCounts, RecordTable records, BatchSink target) {
    this.fieldCounts = fieldCounts.clone();
    this.records = records;
    this.target = target;
    int values = 0;
    for (int count : fieldCounts) {
      values += Math.max(1, count);
    }
    width = values;
    rows = new long[RowWriter.BATCH_ROWS * fieldCounts.length];
    fields = new long[RowWriter.BATCH_ROWS * width];
  }

  /** How many values a row has before it is packed. */
  public int width() {
    return width;
  }

  @Override
  public void accept(long[] batch, int count, boolean shared) {
    int from = 0;
    for (int column = 0; column < fieldCounts.length; column++) {
      if (fieldCounts[column] == 0) {
        copy(batch, count, from, column);
      } else {
        pack(batch, count, from, column);
      }
      from += Math.max(1, fieldCounts[column]);
    }
    target.accept(rows, count, shared);
  }

  private void copy(long[] batch, int count, int from, int column) {
    for (int row = 0; row < count; row++) {
      rows[row * fieldCounts.length + column] = batch[row * width + from];
    }
  }

  private void pack(long[] batch, int count, int from, int column) {
    int arity = fieldCounts[column];
    for (int row = 0; row < count; row++) {
      System.arraycopy(batch, row * width + from, fields, row * arity, arity);
    }
    records.pool(arity).packAll(fields, count, packed);
    for (int row = 0; row < count; row++) {
      rows[row * fieldCounts.length + column] = packed[row];
    }
  }
}
