package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.philog.extractor.Symbols;

/** Prints CSV, with a header and RFC 4180's quoting, or TSV, with neither. */
final class SeparatedPrinter implements Format.Printer {
  private final boolean isCsv;
  private final PrintStream out;

  SeparatedPrinter(boolean isCsv, List<Format.Heading> headings, PrintStream out) {
    this.isCsv = isCsv;
    this.out = out;
    if (isCsv && !headings.isEmpty()) {
      List<String> names = new ArrayList<>();
      for (Format.Heading heading : headings) {
        names.add(heading.name());
      }
      row(names);
    }
  }

  @Override
  public void row(List<String> cells) {
    // A row without columns is written as Soufflé does it.
    StringBuilder line = new StringBuilder(cells.isEmpty() ? "()" : "");
    for (int column = 0; column < cells.size(); column++) {
      if (column > 0) {
        line.append(isCsv ? ',' : '\t');
      }
      String cell = cells.get(column);
      line.append(isCsv ? quoted(cell, cells.size() == 1) : Symbols.printable(cell));
    }
    out.writeBytes(line.append('\n').toString().getBytes(UTF_8));
  }

  private static String quoted(String cell, boolean isAlone) {
    boolean isPlain = !(isAlone && cell.isEmpty());
    for (int at = 0; at < cell.length() && isPlain; at++) {
      isPlain = ",\"\r\n".indexOf(cell.charAt(at)) < 0;
    }
    return isPlain ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }

  @Override
  public void end() {}
}
