package org.philog.cli.report;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.philog.extractor.Symbols;

/** Prints aligned columns for people. A goal without variables gets {@code yes} or {@code no}. */
final class TablePrinter implements Format.Printer {
  /** A longer cell pushes its own row's others aside, rather than widen every row. */
  private static final int WIDEST = 80;

  /** Columns are fitted to this many rows, and later ones are printed as they come. */
  private static final int MOST_HELD = 100_000;

  private final List<Format.Heading> headings;
  private final PrintStream out;
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;
  private long count;
  private boolean hasHeader;

  TablePrinter(List<Format.Heading> headings, PrintStream out) {
    this.headings = headings;
    this.out = out;
    widths = new int[headings.size()];
  }

  @Override
  public void row(List<String> cells) {
    List<String> shown = measured(cells);
    if (++count <= MOST_HELD || headings.isEmpty()) {
      rows.add(shown);
    } else {
      printHeld();
      print(shown);
    }
  }

  private List<String> measured(List<String> cells) {
    List<String> shown = new ArrayList<>(cells.size());
    for (int column = 0; column < widths.length; column++) {
      shown.add(Symbols.printable(cells.get(column)));
      widths[column] = Math.max(widths[column], Math.min(WIDEST, width(shown.get(column))));
    }
    return shown;
  }

  @Override
  public void end() {
    end(count);
  }

  @Override
  public void end(long total) {
    if (headings.isEmpty()) {
      out.println(rows.isEmpty() ? "no" : "yes");
      return;
    }
    printHeld();
    out.println(
        "(" + (count < total ? count + " of " : "") + total + (total == 1 ? " row)" : " rows)"));
  }

  private void printHeld() {
    if (hasHeader) {
      return;
    }
    hasHeader = true;
    List<String> names = new ArrayList<>();
    for (Format.Heading heading : headings) {
      names.add(heading.name());
    }
    print(measured(names));
    List<String> rules = new ArrayList<>();
    for (int width : widths) {
      rules.add("-".repeat(width));
    }
    print(rules);
    for (List<String> row : rows) {
      print(row);
    }
    rows.clear();
  }

  private void print(List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(Math.max(0, widths[column] - width(cell)));
      line.append(column == 0 ? "" : "  ");
      if (headings.get(column).isNumeric()) {
        line.append(padding).append(cell);
      } else {
        line.append(cell).append(column == widths.length - 1 ? "" : padding);
      }
    }
    out.println(line);
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
