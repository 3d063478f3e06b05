package org.philog.cli.report;

import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.cli.console.Console;
import org.philog.engine.schema.Names;
import org.philog.ir.Function;

/**
 * Explains an answer that is empty, or has no lines, because the module was compiled without -g.
 */
public final class DebugInformation {
  private static final List<String> SOURCE_RELATIONS =
      List.of(
          "source_location",
          "source_variable",
          "source_function",
          "source_frame",
          "function_location");

  private DebugInformation() {}

  /** Warns if what has been derived so far needed debug information, and there is none. */
  public static void warnIfNeeded(Analysis analysis, String input, Console console) {
    if (wasNeeded(analysis)) {
      warnIfMissing(analysis, input, console);
    }
  }

  public static boolean wasNeeded(Analysis analysis) {
    for (String relation : SOURCE_RELATIONS) {
      if (analysis.database().isComplete(Names.LIBRARY + relation)) {
        return true;
      }
    }
    return false;
  }

  public static void warnIfMissing(Analysis analysis, String input, Console console) {
    for (Function function : analysis.functions()) {
      if (function.subprogram() != null) {
        return;
      }
    }
    if (!analysis.functions().isEmpty()) {
      console
          .err()
          .println(
              input
                  + ": warning: the module has no debug information, so source lines and names are missing; compile it with -g");
    }
  }
}
