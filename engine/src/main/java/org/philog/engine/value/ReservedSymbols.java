package org.philog.engine.value;

/** A range of symbols whose text is made only when asked for. Several threads may ask at once. */
public interface ReservedSymbols {
  /** How many numbers the range takes. They start at 0. */
  int count();

  String render(int symbol);

  /**
   * The symbol that renders as {@code text}, or -1. Every new string comes here, so refuse cheaply.
   */
  int resolve(String text);
}
