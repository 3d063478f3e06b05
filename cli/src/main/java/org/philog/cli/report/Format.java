package org.philog.cli.report;

import java.io.PrintStream;
import java.util.List;

/** The ways to print rows. */
public enum Format {
  TABLE,
  TSV,
  CSV,
  JSON;

  /** Takes rows of text, and prints them by the end. */
  public interface Printer {
    void row(List<String> cells);

    void end();
  }

  /** A column's name, and whether it holds numbers. */
  public record Heading(String name, boolean isNumeric) {}

  public Printer printer(List<Heading> headings, PrintStream out) {
    if (this == TABLE) {
      return new TablePrinter(headings, out);
    }
    return this == JSON
        ? new JsonPrinter(headings, out)
        : new SeparatedPrinter(this == CSV, headings, out);
  }
}
