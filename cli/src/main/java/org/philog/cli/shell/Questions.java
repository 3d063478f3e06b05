package org.philog.cli.shell;

import java.util.List;
import org.philog.analysis.Session;
import org.philog.analysis.Table;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.cli.report.Answer;
import org.philog.cli.report.DebugInformation;
import org.philog.cli.report.Format;
import org.philog.engine.explain.Proof;

/** Puts goals to a session, and prints the answers or their proofs. */
public final class Questions {
  private final Session session;
  private final String input;
  private final boolean canExplain;
  private final Console console;
  private boolean hasWarned;

  /** {@code input} is what warnings call the module. */
  public Questions(Session session, String input, boolean canExplain, Console console) {
    this.session = session;
    this.input = input;
    this.canExplain = canExplain;
    this.console = console;
  }

  Session session() {
    return session;
  }

  void answer(String goal, Format format) {
    session.refresh();
    Table rows = session.query(goal).sorted();
    warnOnce();
    Answer answer =
        new Answer(format, session.rules().answers(goal).columns(), false, console.out());
    answer.add(input, answer.texts(rows));
    answer.end();
  }

  public void explain(String goal, int answers, int depth) {
    if (!canExplain) {
      throw new UsageException("only the embedded engine can explain a fact");
    }
    session.refresh();
    List<Proof> proofs = session.explain(goal, answers, depth);
    warnOnce();
    new ProofPrinter(session, console).print(proofs);
  }

  private void warnOnce() {
    if (!hasWarned && session.hasAskedOfSource()) {
      hasWarned = true;
      DebugInformation.warnIfMissing(session, input, console);
    }
  }
}
