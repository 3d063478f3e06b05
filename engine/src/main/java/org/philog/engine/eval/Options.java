package org.philog.engine.eval;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a database evaluates.
 *
 * @param timeout counted from the database's creation; null for none
 * @param memoryBytes the most live heap that a run may use; 0 for the whole heap
 * @param profile whether to record time, rows and plans by rule
 */
public record Options(int threads, @Nullable Duration timeout, long memoryBytes, boolean profile) {
  /** All cores and no limits. */
  public static Options defaults() {
    return new Options(Runtime.getRuntime().availableProcessors(), null, 0, false);
  }
}
