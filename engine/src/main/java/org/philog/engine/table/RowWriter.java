package org.philog.engine.table;

/** One thread's buffer of rows on their way to a sink. */
public final class RowWriter {
  static final int BATCH_ROWS = 256;

  private final int arity;
  private final BatchSink sink;
  private final long[] buffer;
  private int count;
  private boolean shared;

  public RowWriter(int arity, BatchSink sink) {
    this.arity = arity;
    this.sink = sink;
    this.buffer = new long[BATCH_ROWS * arity];
  }

  /** Says whether other threads are writing to the same table. */
  public void setShared(boolean shared) {
    this.shared = shared;
  }

  public long[] buffer() {
    return buffer;
  }

  /** Where in the buffer the caller must now put a row. */
  public int reserve() {
    if (count == BATCH_ROWS) {
      flush();
    }
    return count++ * arity;
  }

  public void add(long[] row) {
    int start = reserve();
    for (int column = 0; column < arity; column++) {
      buffer[start + column] = row[column];
    }
  }

  public void flush() {
    int rows = count;
    count = 0;
    if (rows > 0) {
      sink.accept(buffer, rows, shared);
    }
  }
}
