package org.philog.cli.report;

import java.io.PrintStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Column;

/** Prints a goal's rows for one module after another. If none is answered it prints nothing. */
public final class Answer {
  private final Format format;
  private final List<Format.Heading> headings = new ArrayList<>();
  private final boolean namesModule;
  private final PrintStream out;
  private Format.@Nullable Printer printer;

  public Answer(Format format, List<Column> columns, boolean namesModule, PrintStream out) {
    this.format = format;
    this.namesModule = namesModule;
    this.out = out;
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      headings.add(new Format.Heading(column.name(), isNumeric(column)));
      names.add(column.name());
    }
    if (namesModule) {
      String name = "module";
      while (names.contains(name)) {
        name += "_";
      }
      headings.add(0, new Format.Heading(name, false));
    }
  }

  static boolean isNumeric(Column column) {
    return column.type().kind() != Kind.SYMBOL && !column.type().isCompound();
  }

  /** The name of the first column, if that names the module. */
  public @Nullable String moduleColumn() {
    return namesModule ? headings.get(0).name() : null;
  }

  /** The rows as text, which is made as it is read. */
  public List<List<String>> texts(Table rows) {
    return new AbstractList<>() {
      @Override
      public List<String> get(int index) {
        return format == Format.CSV
            ? forSpreadsheet(rows, rows.get(index))
            : rows.get(index).texts();
      }

      @Override
      public int size() {
        return rows.size();
      }
    };
  }

  /** Only here is it known which texts name something in the module. */
  private static List<String> forSpreadsheet(Table rows, Row row) {
    List<String> cells = new ArrayList<>(row.texts());
    for (int column = 0; column < cells.size(); column++) {
      if (rows.isSymbol(column) && row.valueOrNull(column) == null) {
        cells.set(column, CsvPrinter.freeText(cells.get(column)));
      }
    }
    return cells;
  }

  public void add(String module, List<List<String>> rows) {
    if (printer == null) {
      printer = format.printer(headings, out);
    }
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>(row);
      if (namesModule) {
        cells.add(0, format == Format.CSV ? CsvPrinter.freeText(module) : module);
      }
      printer.row(cells);
    }
  }

  /** Ends an answer whose rows are some of so many. */
  public void end(long total) {
    if (printer != null) {
      printer.end(total);
    }
  }

  /** Prints a whole answer about one module. */
  public void print(String module, Table rows, @Nullable Selection selection) {
    List<List<String>> texts = texts(rows);
    add(module, selection == null ? texts : selection.of(module, rows, texts::get).rows());
    end(rows.size());
  }

  public void end() {
    if (printer != null) {
      printer.end();
    }
  }
}
