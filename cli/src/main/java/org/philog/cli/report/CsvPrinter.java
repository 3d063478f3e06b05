package org.philog.cli.report;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.philog.engine.io.DelimitedText;

/**
 * Prints a header and rows, quoted as in RFC 4180. Text that a spreadsheet would take for a formula
 * gets an apostrophe before it.
 */
final class CsvPrinter implements Format.Printer {
  private static final String STARTS_FORMULA = "=+-@\t\r";

  private final DelimitedText out;

  private static final String NAME = "(?:[-\\w$.]+|\"[^\"]*\")";

  /** A number, or an identifier such as {@code @f:%entry#3}. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "-(?:\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?|inf|nan)?|@"
              + NAME
              + "(?::%"
              + NAME
              + "(?:#\\d+)?)?");

  CsvPrinter(List<Format.Heading> headings, PrintStream out) {
    this.out = new DelimitedText(out, ",");
    if (!headings.isEmpty()) {
      List<String> names = new ArrayList<>();
      for (Format.Heading heading : headings) {
        names.add(heading.name());
      }
      row(names);
    }
  }

  /** For a path or other text that is known to be no identifier, however much it looks like one. */
  static String freeText(String text) {
    return text.startsWith("@") ? "'" + text : text;
  }

  @Override
  public void row(List<String> cells) {
    for (String cell : cells) {
      boolean isFormula =
          !cell.isEmpty()
              && STARTS_FORMULA.indexOf(cell.charAt(0)) >= 0
              && !HARMLESS.matcher(cell).matches();
      boolean isBlankLine = cells.size() == 1 && cell.isEmpty();
      out.field(isFormula ? "'" + cell : cell, isBlankLine || DelimitedText.needsQuotes(cell));
    }
    out.endRow();
    out.flush();
  }

  @Override
  public void end() {}
}
