package org.philog.cli.report;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.ir.Value;

/**
 * Prints a goal's rows as the results of a SARIF 2.1.0 log.
 *
 * <p>A result stands where the row's first value with a source line does, and the others are
 * related locations. Columns named {@code file}, {@code line}, {@code column}, {@code message} and
 * {@code rule} override what is found so.
 */
public final class SarifLog {
  private final String goalRelation;
  private final PrintStream out;

  private final List<Finding> results = new ArrayList<>();
  private int answered;

  public SarifLog(String goal, PrintStream out) {
    Matcher firstAtom = Pattern.compile("([A-Za-z_][\\w.]*)\\s*\\(").matcher(goal);
    this.goalRelation = firstAtom.find() ? firstAtom.group(1) : "goal";
    this.out = out;
  }

  /** Any thread may call this. */
  public List<Finding> results(Path module, Table rows) {
    List<Finding> found = new ArrayList<>();
    int column = rows.columns().indexOf("rule");
    for (Row row : rows) {
      found.add(result(module, column < 0 ? goalRelation : row.text(column), rows, row));
    }
    return found;
  }

  /** Adds the results of one module. */
  public void add(List<Finding> found) {
    answered++;
    results.addAll(found);
  }

  /**
   * Prints the log. It says whether all the inputs were analysed, so that silence is not success.
   */
  public void end(int inputs) throws IOException {
    new SarifWriter(out, ProjectRoot.workingDirectory(), new SourceFiles())
        .write(List.of(), results, answered == inputs);
  }

  private static Finding result(Path module, String rule, Table rows, Row row) {
    List<String> columns = rows.columns();
    SourcePlace primary = statedPlace(rows, row);
    List<Finding.Note> related = new ArrayList<>();
    List<String> bindings = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      String binding = columns.get(column) + " = " + row.text(column);
      bindings.add(binding);
      Value value = rows.isSymbol(column) ? row.valueOrNull(column) : null;
      SourcePlace place = SourcePlace.of(value);
      if (primary == null) {
        primary = place;
      } else if (place != null && !isSame(place, primary)) {
        related.add(new Finding.Note(place, binding));
      }
      for (SourcePlace call : SourcePlace.inlinedCalls(value)) {
        related.add(new Finding.Note(call, columns.get(column) + " is inlined here"));
      }
    }
    String text =
        columns.contains("message")
            ? row.text(columns.indexOf("message"))
            : rule + (bindings.isEmpty() ? "" : ": " + String.join(", ", bindings));
    SourcePlace place = primary == null ? new SourcePlace(module.toFile(), 0, 0) : primary;
    return new Finding(Finding.Rule.named(rule), text, place, List.of(), related, null);
  }

  private static boolean isSame(SourcePlace first, SourcePlace second) {
    return first.file().toURI().normalize().equals(second.file().toURI().normalize())
        && first.line() == second.line()
        && first.column() == second.column();
  }

  /** The place that the row spells out. A file's name is completed from a value in that file. */
  private static @Nullable SourcePlace statedPlace(Table rows, Row row) {
    int fileColumn = rows.columns().indexOf("file");
    long line = number(rows, row, "line");
    if (fileColumn < 0 || line <= 0) {
      return null;
    }
    File file = new File(row.text(fileColumn));
    for (int column = 0; column < rows.columns().size() && !file.isAbsolute(); column++) {
      SourcePlace place = rows.isSymbol(column) ? SourcePlace.of(row.valueOrNull(column)) : null;
      if (place != null && place.file().getPath().endsWith(File.separator + file.getPath())) {
        file = place.file();
      }
    }
    return new SourcePlace(file, line, number(rows, row, "column"));
  }

  private static long number(Table rows, Row row, String name) {
    int column = rows.columns().indexOf(name);
    return column >= 0 && row.text(column).matches("\\d{1,9}")
        ? Long.parseLong(row.text(column))
        : 0;
  }
}
