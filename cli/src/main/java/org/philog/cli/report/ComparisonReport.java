package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.philog.policy.compare.Grid;
import org.philog.policy.compare.HtmlPage;
import org.philog.policy.compare.Results;
import org.philog.policy.compare.Totals;

/** The forms in which {@code compare} reports. */
public enum ComparisonReport {
  TABLE,
  CSV,
  HTML;

  /** The form that a file's name ends in, or else a table. */
  public static ComparisonReport forFile(String name) {
    for (ComparisonReport report : values()) {
      if (name.toUpperCase(Locale.ROOT).endsWith("." + report.name())) {
        return report;
      }
    }
    return TABLE;
  }

  /** {@code hasRuns} tells whether the programs were built and timed. */
  public byte[] render(List<Results> all, boolean hasRuns) {
    if (this == HTML) {
      return HtmlPage.of(all, hasRuns).getBytes(UTF_8);
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(text, false, UTF_8);
    if (this == TABLE) {
      for (Results results : all) {
        if (!results.decisions().rows().isEmpty()) {
          out.println(results.module() + ":");
          print(results.decisions(), Format.TABLE, out);
          out.println();
        }
      }
    }
    boolean isMany = all.size() > 1;
    Totals totals = new Totals(all, hasRuns);
    List<Results> listed = new ArrayList<>(all);
    if (isMany && this == CSV) {
      listed.add(totals.sum());
    }
    print(Results.summary(listed, hasRuns), Format.valueOf(name()), out);
    if (isMany && this == TABLE) {
      totals
          .grids()
          .forEach(
              (title, grid) -> {
                out.println("\n" + title + ":");
                print(grid, Format.TABLE, out);
              });
    }
    return text.toByteArray();
  }

  private static void print(Grid grid, Format format, PrintStream out) {
    List<Format.Heading> headings = new ArrayList<>();
    for (String column : grid.columns()) {
      headings.add(new Format.Heading(column, grid.isNumeric(headings.size())));
    }
    Format.Printer printer = format.printer(headings, out);
    grid.rows().forEach(printer::row);
    printer.end();
  }
}
