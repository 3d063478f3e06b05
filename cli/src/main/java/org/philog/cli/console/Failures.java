package org.philog.cli.console;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.targets.TargetException;
import org.philog.engine.eval.EvaluationException;
import org.philog.engine.source.ProgramException;
import org.philog.ir.IrException;
import org.philog.transforms.BrokenRewrite;
import org.philog.transforms.choice.PolicyException;

/** Turns what a command throws into a message on standard error and an exit status. */
public final class Failures {
  /** Where a failure is placed when no file is to blame. */
  public static final String PROGRAM = "philog";

  private Failures() {}

  /** Whether the failure is the user's to mend, and its message is ready to print. */
  private static boolean isBadInput(Throwable failure) {
    // Keep one type on each line.
    return failure instanceof BadInputException //
        || failure instanceof PolicyException
        || failure instanceof TargetException
        || failure instanceof IrException
        || failure instanceof ProgramException
        || failure instanceof EvaluationException;
  }

  /** Reports a failure, placed at {@code subject} unless it names a file itself. */
  public static int report(Throwable failure, String subject, Console console) {
    if (failure instanceof UsageException) {
      return print(console, PROGRAM, failure.getMessage(), Status.BAD_USAGE);
    }
    if (failure instanceof OutputLost lost) {
      return lost.isClosedPipe()
          ? Status.DONE
          : print(console, PROGRAM, "cannot write output: " + lost.getMessage(), Status.FAILED);
    }
    if (isBadInput(failure)) {
      console.err().println(String.valueOf(failure.getMessage()).stripTrailing());
      return Status.FAILED;
    }
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return report(failure.getCause(), subject, console);
    }
    if (failure instanceof FileSystemException e) {
      return print(
          console, Objects.requireNonNullElse(e.getFile(), subject), cause(e), Status.FAILED);
    }
    if (failure instanceof CharacterCodingException) {
      return print(console, subject, "not UTF-8 text", Status.FAILED);
    }
    if (failure instanceof IOException) {
      return print(console, subject, failure.getMessage(), Status.FAILED);
    }
    if (failure instanceof OutOfMemoryError) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      String cause = "out of memory at " + megabytes + " MB; PHILOG_OPTS=-Xmx8g gives more";
      return print(console, subject, cause, Status.FAILED);
    }
    return reportBug(failure, subject, console);
  }

  private static int reportBug(Throwable failure, String subject, Console console) {
    String cause =
        "a bug in philog: " + (failure instanceof BrokenRewrite ? failure.getMessage() : failure);
    if (System.getenv("PHILOG_TRACE") == null) {
      return print(console, subject, cause + " (PHILOG_TRACE=1 shows where)", Status.BUG);
    }
    print(console, subject, cause, Status.BUG);
    failure.printStackTrace(console.err());
    return Status.BUG;
  }

  private static String cause(FileSystemException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
      return "is not a folder";
    }
    return Objects.requireNonNullElse(failure.getReason(), "cannot be used");
  }

  private static int print(Console console, String subject, @Nullable String cause, int status) {
    console.err().println(subject + ": error: " + cause);
    return status;
  }
}
