package org.philog.engine.table;

import java.util.function.Consumer;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetStore;

/**
 * One way to store a relation. It can give its rows in every other form too, as a copy that it
 * keeps up.
 */
sealed interface Layout permits RowLayout, GroupedLayout {
  long size();

  long deltaSize();

  int setColumn();

  /** A store whose first {@link #size()} rows are the visible ones. */
  RowStore rows();

  /** The visible rows as sets of a column. */
  SetStore sets(int column);

  boolean hasSets(int column);

  BatchSink sink(boolean distinct);

  void commit();

  void finish();

  void forEach(Consumer<long[]> action);

  /** Gives each row with probability {@code rate}. */
  void sample(double rate, Consumer<long[]> action);
}
