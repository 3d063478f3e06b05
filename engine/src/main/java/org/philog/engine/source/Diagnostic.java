package org.philog.engine.source;

import org.philog.engine.core.Location;

/**
 * An error or a warning about a range of a file.
 *
 * @param start the first character of the word at fault; line 0 means the file as a whole
 * @param end the place just after that word, on the same line
 */
public record Diagnostic(Severity severity, Location start, Location end, String cause) {
  /** Whether the program can still run. */
  public enum Severity {
    ERROR,
    WARNING
  }

  /** Reads {@code file:line:column: error: cause}. */
  @Override
  public String toString() {
    return (start.line() == 0 ? start.file() : start.toString())
        + (severity == Severity.ERROR ? ": error: " : ": warning: ")
        + cause;
  }
}
