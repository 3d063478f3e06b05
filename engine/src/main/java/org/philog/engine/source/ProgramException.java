package org.philog.engine.source;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import org.philog.engine.core.Location;

/**
 * Bad rules, bad facts, or a file or back end that cannot be used. The message is ready to print:
 * one or more errors that read {@code file:line:column: error: cause}.
 */
public final class ProgramException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> errors;

  ProgramException(String report, List<Diagnostic> errors) {
    super(report);
    this.errors = List.copyOf(errors);
  }

  public ProgramException(Diagnostic error) {
    this(error.toString(), List.of(error));
  }

  public ProgramException(Location location, String cause) {
    this(Diagnostic.error(location, cause));
  }

  /** An error in a whole file, or in a tool. */
  public ProgramException(String subject, String cause) {
    this(new Location(subject, 0, 0), cause);
  }

  /** Every error, also those that the message only counts. */
  public List<Diagnostic> errors() {
    return errors;
  }

  /** Names the cause of a failed read or write in plain words. */
  public static ProgramException of(String file, String action, IOException failure) {
    return new ProgramException(file, "cannot " + action + ": " + reason(failure));
  }

  /** Why a file could not be used, without its name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileSystemException named && named.getReason() != null) {
      return named.getReason();
    }
    String message = String.valueOf(failure.getMessage());
    int reason = message.lastIndexOf(" (");
    return failure instanceof FileNotFoundException && reason >= 0
        ? message.substring(reason + 2, message.length() - 1).toLowerCase(Locale.ROOT)
        : message;
  }
}
