package org.philog.engine.value;

/** The tables that give symbols and records their numbers. */
public record Values(SymbolTable symbols, RecordTable records) {
  public Values() {
    this(new SymbolTable(), new RecordTable());
  }
}
