package org.philog.engine.souffle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.philog.engine.core.Location;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.EvaluationException;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.eval.Rows;
import org.philog.engine.io.FactFiles;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** One run of Soufflé: the text of its program, and the source of the rows that it gives back. */
final class Stage implements RowSource {
  private static final String FILE = "program.dl";
  static final String FORMAT = "(rfc4180=true)";
  private static final Pattern PLACE =
      Pattern.compile(" ?in file \\S*program\\.dl (?:at line |\\[)(\\d+).*");

  /** Soufflé prints some under {@code -w} too, each with its line and a caret. */
  private static final Pattern WARNING = Pattern.compile("(?m)^Warning: .*\\n(.*\\n-*\\^-*$)?");

  private final Mirror mirror;
  private final RecordOutputs recordOutputs;
  private final Workspace workspace;
  private final boolean compiled;
  private final List<String> lines = new ArrayList<>();

  /** Where the user wrote what each line says. */
  private final List<Location> origins = new ArrayList<>();

  private final List<Relation> outputs = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private boolean finished;

  Stage(Catalog catalog, Workspace workspace, boolean compiled) {
    this.mirror = new Mirror(catalog, false);
    this.recordOutputs = new RecordOutputs(catalog, mirror, workspace);
    this.workspace = workspace;
    this.compiled = compiled;
  }

  void declare(Relation relation, boolean subsumes) {
    Location location = relation.location();
    if (!relation.latticeColumns().isEmpty()) {
      throw new ProgramException(
          location, "a lattice calls Java methods, which only the embedded engine can do");
    }
    if (relation.sizeLimit() == Relation.COUNTS_ITERATIONS) {
      throw new ProgramException(location, "only the embedded engine counts iterations");
    }
    Declaration declaration = mirror.relation(relation.name());
    List<String> keys = new ArrayList<>();
    for (List<Integer> key : relation.choiceKeys()) {
      keys.add(
          "("
              + String.join(
                  ", ",
                  key.stream().map(column -> declaration.columns().get(column).name()).toList())
              + ")");
    }
    add(
        location,
        ".decl "
            + declaration.name()
            + "("
            + mirror.list(declaration.columns())
            + ")"
            + (relation.equivalence() ? " eqrel" : subsumes ? " btree_delete" : "")
            + (keys.isEmpty() ? "" : " choice-domain " + String.join(", ", keys)));
    if (relation.sizeLimit() != Relation.NO_LIMIT) {
      add(location, ".limitsize " + declaration.name() + "(n=" + relation.sizeLimit() + ")");
    }
  }

  void input(String relation, Rows rows, Values values) {
    Declaration declaration = mirror.relation(relation);
    FactFiles.write(
        workspace.file(declaration.name() + ".facts"),
        declaration,
        FactFiles.LOSSLESS,
        rows,
        values);
    add(declaration.location(), ".input " + declaration.name() + FORMAT);
  }

  void output(Relation relation) {
    outputs.add(Relation.plain(relation.name(), relation.columns(), relation.location()));
    if (recordOutputs.holdsRecords(relation.name())) {
      recordOutputs.output(relation.name()).forEach(line -> add(relation.location(), line));
    } else {
      add(relation.location(), ".output " + mirror.relation(relation.name()).name() + FORMAT);
    }
  }

  void rule(Rule rule, Predicate<String> isRecursive) {
    add(rule.location(), new RulePrinter(mirror, rule.location(), isRecursive, texts).print(rule));
  }

  void rule(Subsumption rule, Predicate<String> isRecursive) {
    add(rule.location(), new RulePrinter(mirror, rule.location(), isRecursive, texts).print(rule));
  }

  /** Soufflé runs as a source of the database, so that the database's limits apply to it. */
  void run(Database database) {
    try {
      database.derive(new Program(outputs, List.of(), List.of()), List.of(this), gives());
    } catch (EvaluationException e) {
      // The database takes the first output to be growing, and only Soufflé knows what is.
      Matcher cause = Pattern.compile("error: (.*) while ").matcher(String.valueOf(e.getMessage()));
      throw finished || !cause.find()
          ? e
          : new ProgramException(Workspace.executable(), cause.group(1));
    }
  }

  @Override
  public List<String> gives() {
    return outputs.stream().map(Relation::name).toList();
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    if (!finished) {
      evaluate(database);
      finished = true;
    }
    if (recordOutputs.holdsRecords(relation)) {
      recordOutputs.read(relation, database.values(), sink);
      return;
    }
    Declaration declaration = mirror.relation(relation);
    FactFiles.read(
        workspace.file(declaration.name() + ".csv"),
        declaration,
        FactFiles.FROM_SOUFFLE,
        database.values(),
        sink);
  }

  private String inputOfTexts() {
    StringBuilder rows = new StringBuilder();
    for (int at = 0; at < texts.size(); at++) {
      rows.append(at).append(",\"").append(texts.get(at).replace("\"", "\"\"")).append("\"\n");
    }
    workspace.write(RulePrinter.TEXTS + ".facts", rows.toString());
    return ".decl "
        + RulePrinter.TEXTS
        + "(n: number, s: symbol) .input "
        + RulePrinter.TEXTS
        + FORMAT;
  }

  private void evaluate(Database database) {
    workspace.write(
        FILE,
        String.join("\n", lines)
            + "\n"
            + mirror.typeDeclarations()
            + recordOutputs.typeDeclarations()
            + (texts.isEmpty() ? "" : inputOfTexts()));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--no-preprocessor",
                "-w",
                "-j",
                Integer.toString(database.options().threads()),
                FILE));
    if (compiled) {
      arguments.add("-c");
    }
    Workspace.Outcome outcome = workspace.souffle(arguments, database);
    if (outcome.status() != 0) {
      throw failure(outcome);
    }
  }

  /** Soufflé's complaints, at the user's lines where it names lines of ours. */
  private ProgramException failure(Workspace.Outcome outcome) {
    Diagnostics diagnostics = new Diagnostics(null);
    List<String> printed =
        WARNING
            .matcher(outcome.printed())
            .replaceAll("")
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    for (String line : printed) {
      Matcher place = PLACE.matcher(line);
      int number = place.find() ? Integer.parseInt(place.group(1)) : 0;
      if (number >= 1 && number <= origins.size()) {
        // A signal is named on the first line, and its rule's place on a line of its own.
        String cause =
            place.start() > 0
                ? line.substring(0, place.start())
                : printed.get(0).replace(" in rule:", "");
        diagnostics.error(
            origins.get(number - 1),
            "Soufflé reports: " + cause.replaceFirst("^Error: ", "").replaceAll("\\br\\d+_", ""));
      }
    }
    diagnostics.stopOnErrors();
    String ending =
        outcome.status() > 128
            ? "was killed by signal " + (outcome.status() - 128)
            : "failed with status " + outcome.status();
    return new ProgramException(
        Workspace.executable(),
        "Soufflé "
            + ending
            + (printed.isEmpty()
                ? ""
                : ": " + String.join("\n    ", printed.subList(0, Math.min(printed.size(), 10)))));
  }

  private void add(Location origin, String line) {
    origins.add(origin);
    lines.add(line);
  }
}
