package org.philog.cli;

import java.io.PrintStream;
import java.util.List;

/** The ways to print rows. */
enum Format {
  TABLE,
  TSV,
  CSV,
  JSON;

  /** Takes rows of text, and prints them by the end. */
  interface Printer {
    void row(List<String> cells);

    void end();
  }

  /** A column's name, and whether it holds numbers. */
  record Heading(String name, boolean isNumeric) {}

  Printer printer(List<Heading> headings, PrintStream out) {
    if (this == TABLE) {
      return new TablePrinter(headings, out);
    }
    return this == JSON
        ? new JsonPrinter(headings, out)
        : new SeparatedPrinter(this == CSV, headings, out);
  }
}
