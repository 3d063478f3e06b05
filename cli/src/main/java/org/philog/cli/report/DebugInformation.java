package org.philog.cli.report;

import org.philog.analysis.Session;
import org.philog.cli.console.Console;

/**
 * Explains an answer that is empty, or has no lines, because the module was compiled without -g.
 */
public final class DebugInformation {

  private DebugInformation() {}

  /** Warns if what has been derived so far needed debug information, and there is none. */
  public static void warnIfNeeded(Session session, String input, Console console) {
    if (session.hasAskedOfSource()) {
      warnIfMissing(session, input, console);
    }
  }

  public static void warnIfMissing(Session session, String input, Console console) {
    if (session.lacksDebugInformation()) {
      console
          .err()
          .println(
              input
                  + ": warning: the module has no debug information, so source lines and names are missing; compile it with -g");
    }
  }
}
