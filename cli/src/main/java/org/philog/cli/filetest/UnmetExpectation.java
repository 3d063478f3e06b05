package org.philog.cli.filetest;

/** An expectation that does not hold, or cannot be understood. */
final class UnmetExpectation extends Exception {
  private static final long serialVersionUID = 1;

  /** The message reads {@code line:column: error: cause}. */
  UnmetExpectation(Directive directive, String cause) {
    super(directive.line() + ":" + directive.column() + ": error: " + cause);
  }
}
