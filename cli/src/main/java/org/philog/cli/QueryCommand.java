package org.philog.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Table;
import org.philog.engine.schema.Column;

/** {@code philog query}. */
final class QueryCommand extends Command {
  /** The formats of plain rows, and SARIF, which needs the module too. */
  private enum Style {
    TABLE,
    TSV,
    CSV,
    JSON,
    SARIF
  }

  private final Option operands =
      operands("INPUT... GOAL", 2, ANY, "Modules or folders, then a rule body.");
  private final Option rules = ModuleOptions.rules(this);
  private final Option format =
      option("NAME", "table (the default), tsv, csv, json or sarif.", "--format");
  private final Option failOnRows = flag("Exit with status 1 if there is a row.", "--fail-on-rows");
  private final Option watch =
      flag("Answer again whenever the input or a rule file is saved.", "--watch");
  private final ModuleOptions modules = new ModuleOptions(this);

  QueryCommand() {
    super(
        "query",
        "Answer a goal. Its named variables are the columns.",
        "philog query examples/matrix.ll 'loop_depth(l, n), n > 1'");
  }

  @Override
  int run(Console console) throws IOException {
    List<String> words = operands.texts();
    String goal = words.get(words.size() - 1);
    if (goal.indexOf('(') < 0 && !goal.isBlank() && Files.exists(Option.toPath(goal))) {
      throw new UsageException("the last argument must be a goal, but '" + goal + "' is a file");
    }
    List<Path> paths = new ArrayList<>();
    for (String word : words.subList(0, words.size() - 1)) {
      paths.add(Option.toPath(word));
    }
    Style style = format.choice(Style.values(), Style.TABLE);
    if (watch.isSet()) {
      if (style == Style.SARIF) {
        throw new UsageException("--watch cannot write SARIF");
      }
      return new Watch(
              modules, Watch.onlyInput(paths), rules.paths(), goal, Format.valueOf(style.name()))
          .run(console);
    }
    Analyzer analyzer = modules.analyzer(rules.paths()).build();
    Inputs inputs = Inputs.of(paths);
    Meanwhile reader = Meanwhile.read(modules, inputs);
    analyzer.prepareQuery(goal);
    List<Column> columns = analyzer.program(goal).goal().columns();
    if (style == Style.SARIF) {
      return report(goal, analyzer, inputs, reader, console);
    }
    Answer answer =
        new Answer(Format.valueOf(style.name()), columns, inputs.isSeveral(), console.out());
    int status =
        Batch.run(
            inputs.files(),
            console,
            new Batch.Job() {
              @Override
              public int run(Path input) throws IOException {
                Analysis analysis = analyzer.analyze(reader.load(input));
                Table rows = analysis.query(goal);
                DebugInformation.warnIfNeeded(analysis, input, console);
                answer.add(input, rows.sorted());
                return status(rows);
              }
            });
    answer.end();
    return status;
  }

  private int report(
      String goal, Analyzer analyzer, Inputs inputs, Meanwhile reader, Console console) {
    SarifLog log = new SarifLog(goal, console.out());
    int status =
        Batch.run(
            inputs.files(),
            console,
            input -> {
              Analysis analysis = analyzer.analyze(reader.load(input));
              Table rows = analysis.query(goal);
              DebugInformation.warnIfMissing(analysis, input, console);
              log.add(input, rows.sorted());
              return status(rows);
            });
    log.end(inputs.files().size());
    return status;
  }

  private int status(Table rows) {
    return failOnRows.isSet() && !rows.isEmpty() ? Status.FAILED : Status.DONE;
  }
}
