package org.philog.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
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
import org.philog.engine.io.JsonText;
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

  /** The log, its runs, a run, and the results. */
  private static final int RESULTS_DEPTH = 4;

  private final String goalRelation;
  private final PrintStream out;

  private final List<Result> results = new ArrayList<>();
  private int answered;

  public SarifLog(String goal, PrintStream out) {
    Matcher firstAtom = Pattern.compile("([A-Za-z_][\\w.]*)\\s*\\(").matcher(goal);
    this.goalRelation = firstAtom.find() ? firstAtom.group(1) : "goal";
    this.out = out;
  }

  private record Related(SourcePlace place, String text) {}

  /** One row, in a form that holds no IR. */
  public record Result(String rule, String text, SourcePlace place, List<Related> related) {}

  /** Any thread may call this. */
  public List<Result> results(Path module, Table rows) {
    List<Result> found = new ArrayList<>();
    int column = rows.columns().indexOf("rule");
    for (Row row : rows) {
      found.add(result(module, column < 0 ? goalRelation : row.text(column), rows, row));
    }
    return found;
  }

  /** Adds the results of one module. */
  public void add(List<Result> found) {
    answered++;
    results.addAll(found);
  }

  /**
   * Prints the log. It says whether all the inputs were analysed, so that silence is not success.
   */
  public void end(int inputs) throws IOException {
    try (JsonGenerator json = JsonText.writer(out, RESULTS_DEPTH, "  ")) {
      json.writeStartObject();
      json.writeStringField("$schema", SCHEMA);
      json.writeStringField("version", "2.1.0");
      json.writeArrayFieldStart("runs");
      json.writeStartObject();
      writeTool(json);
      json.writeArrayFieldStart("invocations");
      json.writeStartObject();
      json.writeBooleanField("executionSuccessful", answered == inputs);
      json.writeEndObject();
      json.writeEndArray();
      json.writeArrayFieldStart("results");
      for (Result result : results) {
        write(result, json);
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static Result result(Path module, String rule, Table rows, Row row) {
    List<String> columns = rows.columns();
    SourcePlace primary = statedPlace(rows, row);
    List<Related> related = new ArrayList<>();
    List<String> bindings = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      String binding = columns.get(column) + " = " + row.text(column);
      bindings.add(binding);
      Value value = rows.isSymbol(column) ? row.valueOrNull(column) : null;
      SourcePlace place = SourcePlace.of(value);
      if (primary == null) {
        primary = place;
      } else if (place != null && !isSame(place, primary)) {
        related.add(new Related(place, binding));
      }
      for (SourcePlace call : SourcePlace.inlinedCalls(value)) {
        related.add(new Related(call, columns.get(column) + " is inlined here"));
      }
    }
    String text =
        columns.contains("message")
            ? row.text(columns.indexOf("message"))
            : rule + (bindings.isEmpty() ? "" : ": " + String.join(", ", bindings));
    return new Result(
        rule, text, primary == null ? new SourcePlace(module.toFile(), 0, 0) : primary, related);
  }

  private static boolean isSame(SourcePlace first, SourcePlace second) {
    return first.uri().equals(second.uri())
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

  private void writeTool(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "philog");
    json.writeArrayFieldStart("rules");
    for (String rule : results.stream().map(Result::rule).distinct().toList()) {
      json.writeStartObject();
      json.writeStringField("id", rule);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private static void write(Result result, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", result.rule());
    json.writeStringField("level", "warning");
    writeMessage(result.text(), json);
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    writeLocation(result.place(), json);
    json.writeEndObject();
    json.writeEndArray();
    if (!result.related().isEmpty()) {
      json.writeArrayFieldStart("relatedLocations");
      for (int id = 0; id < result.related().size(); id++) {
        json.writeStartObject();
        json.writeNumberField("id", id);
        writeLocation(result.related().get(id).place(), json);
        writeMessage(result.related().get(id).text(), json);
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private static void writeLocation(SourcePlace place, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", place.uri());
    json.writeEndObject();
    if (place.line() > 0) {
      json.writeObjectFieldStart("region");
      json.writeNumberField("startLine", place.line());
      if (place.column() > 0) {
        json.writeNumberField("startColumn", place.column());
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  /** In SARIF's messages, braces would be placeholders and square brackets links. */
  private static void writeMessage(String text, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("message");
    json.writeStringField("text", text.replace("{", "{{").replace("}", "}}").replace("](", "\\]("));
    json.writeEndObject();
  }
}
