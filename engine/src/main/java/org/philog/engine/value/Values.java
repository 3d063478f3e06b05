package org.philog.engine.value;

import java.util.concurrent.atomic.AtomicLong;

/** The tables that give symbols and records their numbers, and the counter of {@code autoinc}. */
public record Values(SymbolTable symbols, RecordTable records, AtomicLong counter) {
  public Values() {
    this(new SymbolTable(), new RecordTable());
  }

  public Values(SymbolTable symbols, RecordTable records) {
    this(symbols, records, new AtomicLong());
  }

  /** A number that no earlier call gave. */
  public long nextCount() {
    return counter.getAndIncrement();
  }
}
