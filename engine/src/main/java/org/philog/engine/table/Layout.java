package org.philog.engine.table;

import java.util.function.Consumer;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;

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

  /** Adds the values that the delta has in a column. */
  void collectDelta(int column, ValueSet into);

  /** Unless {@code deltaIsRead}, only the size of the delta is kept. */
  void commit(Team team, boolean deltaIsRead);

  void finish();

  void forEach(Consumer<long[]> action);

  /** Gives the rows that lie these distances apart. */
  void sample(Gaps gaps, Consumer<long[]> action);
}
