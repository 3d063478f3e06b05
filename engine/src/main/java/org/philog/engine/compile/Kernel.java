package org.philog.engine.compile;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.RepeatFilter;
import org.philog.engine.store.SetAlgebra;
import org.philog.engine.store.ValueList;
import org.philog.engine.store.ValueSet;
import org.philog.engine.table.RowWriter;
import org.philog.engine.table.SetWriter;
import org.philog.engine.value.SymbolTable;

/** A compiled plan, for one thread. Generated classes extend it and use its fields. */
@SuppressWarnings(
    "NullAway.Init") // CompiledPlan sets the fields, since the constructor is generated.
public abstract class Kernel {
  /** A kernel polls each time that the count of a loop reaches a multiple of this power of two. */
  static final int POLLED_EVERY = 1024;

  /** Views, record pools, strings and external functions. */
  Object[] inputs;

  /** The numbers of the plan's symbols. */
  long[] symbolNumbers;

  SymbolTable symbols;
  RepeatFilter[] filters;

  StopSignal signal;
  Meter meter;

  /** The bindings that reached and passed each step, over all runs. */
  long[] counts;

  /** The work at which the meter is next asked. */
  long nextCheck;

  /** Working objects. They last for one run, since some remember sets that change between runs. */
  @Nullable Object[] scratch;

  private @Nullable RowWriter rowWriter;
  private @Nullable SetWriter setWriter;

  /** Runs one of so many equal shares of the plan's outer loop. */
  public abstract void run(int share, int shares);

  /** Begins a run that writes rows. */
  public final void start(RowWriter writer) {
    rowWriter = writer;
    Arrays.fill(scratch, null);
  }

  /** Begins a run that writes sets. */
  public final void start(SetWriter writer) {
    setWriter = writer;
    Arrays.fill(scratch, null);
  }

  /** Generated loops call it now and then. */
  final void poll() {
    signal.check();
    long work = work();
    if (work >= nextCheck) {
      nextCheck = 2 * work;
      meter.check(counts, work);
    }
  }

  final long work() {
    long work = 0;
    for (long count : counts) {
      work += count;
    }
    return work;
  }

  final ValueList valueList(int place) {
    return scratch[place] instanceof ValueList known ? known : keep(place, new ValueList());
  }

  final ValueSet valueSet(int place) {
    return scratch[place] instanceof ValueSet known ? known : keep(place, new ValueSet());
  }

  final SetAlgebra setAlgebra(int place) {
    return scratch[place] instanceof SetAlgebra known ? known : keep(place, new SetAlgebra());
  }

  private <T> T keep(int place, T object) {
    scratch[place] = object;
    return object;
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
