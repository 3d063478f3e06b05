package org.philog.engine.value;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The tables that give symbols and records their numbers, and the counters that functors read.
 *
 * @param counter of {@code autoinc}
 * @param iteration of the stratum that is being derived, which is 0 until its recursion starts
 */
public record Values(
    SymbolTable symbols, RecordTable records, AtomicLong counter, AtomicLong iteration) {
  public Values() {
    this(new SymbolTable(), new RecordTable());
  }

  public Values(SymbolTable symbols, RecordTable records) {
    this(symbols, records, new AtomicLong(), new AtomicLong());
  }

  /** A number that no earlier call gave. */
  public long nextCount() {
    return counter.getAndIncrement();
  }
}
