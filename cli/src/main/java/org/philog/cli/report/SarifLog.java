package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final String goalRelation;
  private final PrintStream out;
  private final Set<String> rules = new LinkedHashSet<>();
  private final List<String> results = new ArrayList<>();
  private int answered;

  public SarifLog(String goal, PrintStream out) {
    Matcher firstAtom = Pattern.compile("([A-Za-z_][\\w.]*)\\s*\\(").matcher(goal);
    this.goalRelation = firstAtom.find() ? firstAtom.group(1) : "goal";
    this.out = out;
  }

  /** One module's results, as text that holds no IR. */
  public record Part(Set<String> rules, List<String> results) {}

  /** Any thread may call this. */
  public Part part(Path module, Table rows) {
    Part part = new Part(new LinkedHashSet<>(), new ArrayList<>());
    for (Row row : rows) {
      int column = rows.columns().indexOf("rule");
      String rule = column < 0 ? goalRelation : row.text(column);
      part.rules().add(rule);
      part.results().add(result(module, rule, rows, row));
    }
    return part;
  }

  public void add(Part part) {
    answered++;
    rules.addAll(part.rules());
    results.addAll(part.results());
  }

  /**
   * Prints the log. It says whether all the inputs were analysed, so that silence is not success.
   */
  public void end(int inputs) {
    List<String> descriptors = new ArrayList<>();
    for (String rule : rules) {
      descriptors.add("{\"id\": " + quote(rule) + "}");
    }
    String log =
        """
        {
          "$schema": "%s",
          "version": "2.1.0",
          "runs": [{
            "tool": {"driver": {"name": "philog", "rules": [%s]}},
            "invocations": [{"executionSuccessful": %s}],
            "results": [%s]
          }]
        }
        """
            .formatted(
                SCHEMA,
                String.join(", ", descriptors),
                answered == inputs,
                String.join(",", results));
    out.writeBytes(log.getBytes(UTF_8));
  }

  private static String result(Path module, String rule, Table rows, Row row) {
    List<String> columns = rows.columns();
    SourcePlace primary = statedPlace(rows, row);
    List<String> related = new ArrayList<>();
    List<String> bindings = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      String binding = columns.get(column) + " = " + row.text(column);
      bindings.add(binding);
      Value value = rows.isSymbol(column) ? row.valueOrNull(column) : null;
      SourcePlace place = SourcePlace.of(value);
      if (primary == null) {
        primary = place;
      } else if (place != null
          && !place.uri().concat(region(place)).equals(primary.uri().concat(region(primary)))) {
        related.add(relatedLocation(related.size(), place, binding));
      }
      for (SourcePlace call : SourcePlace.inlinedCalls(value)) {
        related.add(
            relatedLocation(related.size(), call, columns.get(column) + " is inlined here"));
      }
    }
    String text =
        columns.contains("message")
            ? row.text(columns.indexOf("message"))
            : rule + (bindings.isEmpty() ? "" : ": " + String.join(", ", bindings));
    return "\n      {\"ruleId\": %s, \"level\": \"warning\", %s, \"locations\": [{%s}]%s}"
        .formatted(
            quote(rule),
            message(text),
            location(primary == null ? new SourcePlace(module.toFile(), 0, 0) : primary),
            related.isEmpty()
                ? ""
                : ", \"relatedLocations\": [" + String.join(", ", related) + "]");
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

  private static String relatedLocation(int id, SourcePlace place, String text) {
    return "{\"id\": " + id + ", " + location(place) + ", " + message(text) + "}";
  }

  private static String location(SourcePlace place) {
    return "\"physicalLocation\": {\"artifactLocation\": {\"uri\": "
        + quote(place.uri())
        + "}"
        + region(place)
        + "}";
  }

  private static String region(SourcePlace place) {
    String column = place.column() > 0 ? ", \"startColumn\": " + place.column() : "";
    return place.line() > 0 ? ", \"region\": {\"startLine\": " + place.line() + column + "}" : "";
  }

  /** In SARIF's messages, braces would be placeholders and square brackets links. */
  private static String message(String text) {
    String plain = text.replace("{", "{{").replace("}", "}}").replace("](", "\\](");
    return "\"message\": {\"text\": " + quote(plain) + "}";
  }

  private static String quote(String text) {
    return JsonPrinter.quote(text, new StringBuilder()).toString();
  }
}
