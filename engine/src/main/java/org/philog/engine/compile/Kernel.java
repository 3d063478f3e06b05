package org.philog.engine.compile;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RepeatFilter;
import org.philog.engine.table.RowWriter;
import org.philog.engine.table.SetWriter;
import org.philog.engine.value.SymbolTable;

/** A compiled plan, for one thread. Generated classes extend it and use its fields. */
@SuppressWarnings(
    "NullAway.Init") // CompiledPlan sets the fields, since the constructor is generated.
public abstract class Kernel {
  /** Views, record pools, strings and external functions. */
  Object[] inputs;

  /** The numbers of the plan's symbols. */
  long[] symbolNumbers;

  SymbolTable symbols;
  RepeatFilter[] filters;
  boolean[] lastingFilters;
  StopSignal signal;

  private @Nullable RowWriter rowWriter;
  private @Nullable SetWriter setWriter;

  /** Runs one of so many equal shares of the plan's outer loop. */
  public abstract void run(int share, int shares);

  /** Begins a run that writes rows. */
  public final void start(RowWriter writer) {
    rowWriter = writer;
    forgetRepeats();
  }

  /** Begins a run that writes sets. */
  public final void start(SetWriter writer) {
    setWriter = writer;
    forgetRepeats();
  }

  private void forgetRepeats() {
    for (int at = 0; at < filters.length; at++) {
      if (!lastingFilters[at]) {
        filters[at].forget();
      }
    }
  }

  final RowWriter rowWriter() {
    return Objects.requireNonNull(rowWriter);
  }

  final SetWriter setWriter() {
    return Objects.requireNonNull(setWriter);
  }

  /** Where a share of a range starts. */
  static int shareStart(int from, int to, int share, int shares) {
    return from + (int) ((to - (long) from) * share / shares);
  }
}
