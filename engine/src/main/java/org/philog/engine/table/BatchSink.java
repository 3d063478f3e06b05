package org.philog.engine.table;

/** Takes rows a batch at a time. */
public interface BatchSink {
  /**
   * Takes {@code count} rows that lie end to end, and may overwrite them.
   *
   * @param shared whether other threads may be calling too
   */
  void accept(long[] batch, int count, boolean shared);
}
