package org.philog.engine.eval;

import java.util.function.Consumer;

/** The rows of a complete relation, in no particular order. */
public interface Rows {
  long size();

  /** Gives each row in the same array, which the action must not keep. */
  void forEach(Consumer<long[]> action);
}
