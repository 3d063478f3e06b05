package org.philog.engine.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;

/**
 * An error or a warning about a range of a file.
 *
 * @param start the first character of the word at fault; line 0 means the file as a whole
 * @param end the place just after that word, on the same line
 * @param fixes texts that may mend it in place of that word, the likeliest first
 */
public record Diagnostic(
    Severity severity, Location start, Location end, String cause, List<String> fixes) {
  /** Whether the program can still run. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public static Diagnostic error(Location location, String cause) {
    return new Diagnostic(Severity.ERROR, location, location, cause, List.of());
  }

  public static Diagnostic warning(Location location, String cause) {
    return new Diagnostic(Severity.WARNING, location, location, cause, List.of());
  }

  /** This, with one more fix, which its cause names. */
  public Diagnostic fixedBy(String text) {
    List<String> more = new ArrayList<>(fixes);
    more.add(0, text);
    return new Diagnostic(severity, start, end, cause, more);
  }

  /** This, with the word that may have been meant, if there is one. */
  public Diagnostic suggesting(@Nullable String meant) {
    return meant == null
        ? this
        : new Diagnostic(severity, start, end, cause + "; did you mean " + meant + "?", fixes)
            .fixedBy(meant);
  }

  /** Reads {@code file:line:column: error: cause}. */
  @Override
  public String toString() {
    return (start.line() == 0 ? start.file() : start.toString())
        + (severity == Severity.ERROR ? ": error: " : ": warning: ")
        + cause;
  }
}
