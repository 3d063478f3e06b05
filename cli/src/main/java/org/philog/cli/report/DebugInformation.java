package org.philog.cli.report;

import java.util.List;
import org.philog.analysis.Session;
import org.philog.cli.console.Console;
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
  public static void warnIfNeeded(Session session, String input, Console console) {
    if (wasNeeded(session)) {
      warnIfMissing(session, input, console);
    }
  }

  public static boolean wasNeeded(Session session) {
    for (String relation : SOURCE_RELATIONS) {
      if (session.hasDerived(relation)) {
        return true;
      }
    }
    return false;
  }

  public static void warnIfMissing(Session session, String input, Console console) {
    for (Function function : session.functions()) {
      if (function.subprogram() != null) {
        return;
      }
    }
    if (!session.functions().isEmpty()) {
      console
          .err()
          .println(
              input
                  + ": warning: the module has no debug information, so source lines and names are missing; compile it with -g");
    }
  }
}
