package org.philog.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.report.Finding.Note;
import org.philog.cli.report.Finding.Rule;
import org.philog.engine.io.JsonText;

/** Writes findings as a SARIF 2.1.0 log, with the properties that GitHub's code scanning reads. */
public final class SarifWriter {
  public static final String TOOL = "philog";

  /** The one key among {@code partialFingerprints} by which GitHub matches results. */
  public static final String FINGERPRINT = "primaryLocationLineHash";

  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  /** The log, its runs, a run, and the results. */
  private static final int RESULTS_DEPTH = 4;

  private final JsonGenerator json;
  private final ProjectRoot root;
  private final SourceFiles lines;

  public SarifWriter(PrintStream out, ProjectRoot root, SourceFiles lines) throws IOException {
    this.json = JsonText.writer(out, RESULTS_DEPTH, "  ");
    this.root = root;
    this.lines = lines;
  }

  /**
   * Prints the log, once.
   *
   * @param checked rules to describe though they may have found nothing
   * @param isComplete whether all inputs were analysed, so that silence is not taken for success
   */
  public void write(Collection<Rule> checked, List<Finding> findings, boolean isComplete)
      throws IOException {
    Set<Rule> distinct = new LinkedHashSet<>(checked);
    findings.forEach(finding -> distinct.add(finding.rule()));
    List<Rule> rules = new ArrayList<>(distinct);
    try (json) {
      json.writeStartObject();
      json.writeStringField("$schema", SCHEMA);
      json.writeStringField("version", "2.1.0");
      json.writeArrayFieldStart("runs");
      json.writeStartObject();
      tool(rules);
      json.writeArrayFieldStart("invocations");
      json.writeStartObject();
      json.writeBooleanField("executionSuccessful", isComplete);
      json.writeEndObject();
      json.writeEndArray();
      json.writeStringField("columnKind", "utf16CodeUnits");
      json.writeArrayFieldStart("results");
      for (Finding finding : findings) {
        result(finding, rules.indexOf(finding.rule()));
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void tool(List<Rule> rules) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", TOOL);
    json.writeStringField("version", PicocliSyntax.version());
    json.writeArrayFieldStart("rules");
    for (Rule rule : rules) {
      json.writeStartObject();
      json.writeStringField("id", rule.id());
      message("shortDescription", rule.summary());
      message("fullDescription", rule.help());
      message("help", rule.help());
      object("defaultConfiguration", "level", rule.level());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private void result(Finding finding, int ruleIndex) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", finding.rule().id());
    json.writeNumberField("ruleIndex", ruleIndex);
    json.writeStringField("level", finding.rule().level());
    message("message", finding.text());
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    location(finding.place());
    json.writeEndObject();
    json.writeEndArray();
    if (finding.fingerprint() != null) {
      object("partialFingerprints", FINGERPRINT, finding.fingerprint());
    }
    if (!finding.path().isEmpty()) {
      codeFlow(finding.path());
    }
    if (!finding.related().isEmpty()) {
      json.writeArrayFieldStart("relatedLocations");
      for (int id = 0; id < finding.related().size(); id++) {
        json.writeStartObject();
        json.writeNumberField("id", id);
        note(finding.related().get(id));
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void codeFlow(List<Note> path) throws IOException {
    json.writeArrayFieldStart("codeFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("threadFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("locations");
    for (Note step : path) {
      json.writeStartObject();
      json.writeObjectFieldStart("location");
      note(step);
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void note(Note note) throws IOException {
    location(note.place());
    message("message", note.text());
  }

  private void location(SourcePlace place) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    object("artifactLocation", "uri", root.uri(place.file()));
    if (place.line() > 0) {
      json.writeObjectFieldStart("region");
      json.writeNumberField("startLine", place.line());
      if (place.column() > 0) {
        json.writeNumberField("startColumn", lines.column(place));
        json.writeNumberField("endLine", place.line());
        json.writeNumberField("endColumn", lines.endColumn(place));
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  /** In SARIF's messages, braces would be placeholders and square brackets links. */
  private void message(String name, String text) throws IOException {
    object(name, "text", text.replace("{", "{{").replace("}", "}}").replace("](", "\\]("));
  }

  private void object(String name, String field, String value) throws IOException {
    json.writeObjectFieldStart(name);
    json.writeStringField(field, value);
    json.writeEndObject();
  }
}
