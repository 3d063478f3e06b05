package org.philog.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Locale;
import org.philog.engine.eval.EvaluationException;
import org.philog.engine.source.ProgramException;
import org.philog.ir.IrException;

/**
 * Why a module has no rows.
 *
 * @param message what the command line would print
 */
record Failure(Kind kind, String message) implements Outcome {
  enum Kind {
    INPUT,
    RULES,
    TIMEOUT,
    MEMORY,
    STACK,
    LOST,
    BUG;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Failure of(Throwable thrown, String module, PortableRules rules) {
    String message = String.valueOf(thrown.getMessage()).stripTrailing();
    if (thrown instanceof IrException) {
      return new Failure(Kind.INPUT, message);
    }
    if (thrown instanceof EvaluationException || thrown instanceof ProgramException) {
      Kind kind = thrown.getCause() instanceof OutOfMemoryError ? Kind.MEMORY : kindOfStop(message);
      return new Failure(kind, rules.placed(message));
    }
    if (thrown instanceof FileNotFoundException && message.contains("does not exist")) {
      return at(module, Kind.INPUT, "no such file");
    }
    if (thrown instanceof IOException failure) {
      return at(module, Kind.INPUT, "cannot read the file: " + ProgramException.reason(failure));
    }
    if (thrown instanceof OutOfMemoryError) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      return at(module, Kind.MEMORY, "out of memory at " + megabytes + " MB");
    }
    if (thrown instanceof StackOverflowError) {
      return at(module, Kind.STACK, "out of stack");
    }
    return at(module, Kind.BUG, "a bug in philog: " + thrown);
  }

  static Failure at(String module, Kind kind, String cause) {
    return new Failure(kind, module + ": error: " + cause);
  }

  /** The engine tells its limits apart only in words. */
  private static Kind kindOfStop(String message) {
    if (message.contains(": error: the time limit of ")) {
      return Kind.TIMEOUT;
    }
    return message.contains(": error: the memory limit of ") ? Kind.MEMORY : Kind.RULES;
  }
}
