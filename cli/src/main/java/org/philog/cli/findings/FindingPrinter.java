package org.philog.cli.findings;

import java.io.PrintStream;
import org.philog.cli.console.Colours;
import org.philog.cli.console.Console;
import org.philog.cli.report.Finding;
import org.philog.cli.report.Finding.Note;
import org.philog.cli.report.ProjectRoot;
import org.philog.cli.report.SourceFiles;
import org.philog.cli.report.SourcePlace;

/** Prints findings as a compiler prints its warnings: each with its source line, then its path. */
public final class FindingPrinter {
  /** Generated code has lines of any length, of which this much is shown. */
  private static final int WIDEST = 160;

  private final PrintStream out;
  private final Colours colours;
  private final SourceFiles lines;
  private final ProjectRoot root = ProjectRoot.workingDirectory();

  public FindingPrinter(Console console, SourceFiles lines) {
    this.out = console.out();
    this.colours = new Colours(console);
    this.lines = lines;
  }

  public void print(Finding finding) {
    String level = colours.red(finding.rule().level() + ":");
    String text = printable(finding.text() + " [" + finding.rule().id() + "]");
    out.println(where(finding.place()) + ": " + level + " " + text);
    quote(finding.place(), true);
    int number = 0;
    for (Note step : finding.path()) {
      if (finding.path().size() > 1 || !step.place().equals(finding.place())) {
        out.println("  " + ++number + ". " + where(step.place()) + ": " + printable(step.text()));
        if (!step.place().equals(finding.place())) {
          quote(step.place(), false);
        }
      }
    }
    out.println();
  }

  public void end(int findings, int known, int suppressed) {
    String total = findings + (findings == 1 ? " finding" : " findings");
    total += known == 0 ? "" : ", " + known + " more in the baseline";
    total += suppressed == 0 ? "" : ", " + suppressed + " suppressed";
    out.println("(" + total + ")");
  }

  private String where(SourcePlace place) {
    return printable(root.path(place.file()))
        + (place.line() > 0 ? ":" + place.line() : "")
        + (place.line() > 0 && place.column() > 0 ? ":" + lines.column(place) : "");
  }

  private void quote(SourcePlace place, boolean points) {
    String line = printable(lines.line(place)).stripTrailing();
    if (line.isEmpty()) {
      return;
    }
    int column = Math.min(Math.max(0, lines.column(place) - 1), line.length());
    int indent = line.length() - line.stripLeading().length();
    int from = Math.min(column, Math.max(indent, column - WIDEST / 2));
    from = line.length() - indent <= WIDEST ? Math.min(column, indent) : from;
    String shown = line.substring(from, Math.min(line.length(), from + WIDEST));
    out.println(colours.faint("%8d | ".formatted(place.line())) + shown);
    if (points && place.column() > 0) {
      String margin = colours.faint(" ".repeat(9) + "| ");
      out.println(margin + " ".repeat(line.codePointCount(from, column)) + colours.red("^"));
    }
  }

  /** A control character in a source file must not reach the terminal. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
