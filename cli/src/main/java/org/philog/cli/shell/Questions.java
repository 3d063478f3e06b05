package org.philog.cli.shell;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Session;
import org.philog.analysis.Table;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.cli.report.Advice;
import org.philog.cli.report.Answer;
import org.philog.cli.report.DebugInformation;
import org.philog.cli.report.Format;
import org.philog.cli.report.Selection;
import org.philog.engine.CompiledProgram;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.explain.Extent;
import org.philog.engine.explain.Proof;
import org.philog.engine.source.Diagnostic;

/** Puts goals to a session, and prints the answers or their proofs. */
public final class Questions {
  private final Session session;
  private final String input;
  private final boolean canExplain;
  private final Console console;
  private final Set<String> warnedOfRules = new HashSet<>();
  private boolean hasWarnedOfSource;
  private boolean hasWarnedOfSlots;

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

  void answer(String goal, Format format, @Nullable Selection selection) {
    begin(goal);
    Table rows = session.query(goal).sorted();
    warnOfSource();
    new Answer(format, session.rules().answers(goal).columns(), false, console.out())
        .print(input, rows, selection);
  }

  public void explain(String goal, Extent extent) {
    if (!canExplain) {
      throw new UsageException("only the embedded engine can explain a fact");
    }
    begin(goal);
    List<Proof> proofs = session.explain(goal, extent);
    warnOfSource();
    new ProofPrinter(session, input, console).print(proofs);
  }

  private void begin(String goal) {
    session.refresh();
    CompiledProgram program = session.rules().program(goal);
    warn(program, null);
    hasWarnedOfSlots =
        hasWarnedOfSlots || Advice.warnOfSlots(program.named(), session, input, console);
  }

  /** Warns of one text among the rules, or with null of all. Only a goal's warnings come twice. */
  void warn(CompiledProgram program, @Nullable String text) {
    List<Diagnostic> fresh = new ArrayList<>();
    for (Diagnostic warning : Advice.warnings(program, session.module())) {
      String file = warning.start().file();
      if ((text == null || text.equals(file))
          && (file.equals(ProgramCompiler.GOAL_FILE) || warnedOfRules.add(warning.toString()))) {
        fresh.add(warning);
      }
    }
    Advice.print(fresh, console);
  }

  void repeatWarnings() {
    warnedOfRules.clear();
  }

  private void warnOfSource() {
    if (!hasWarnedOfSource && session.hasAskedOfSource()) {
      hasWarnedOfSource = true;
      DebugInformation.warnIfMissing(session, input, console);
    }
  }
}
