package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Session;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Input;
import org.philog.cli.batch.Inputs;
import org.philog.cli.batch.Prefetch;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.Answer;
import org.philog.cli.report.DebugInformation;
import org.philog.cli.report.Format;
import org.philog.cli.report.SarifLog;
import org.philog.cli.shell.Watch;
import org.philog.engine.schema.Column;

/** {@code philog query}. */
final class QueryCommand extends Command {
  /** The one format that needs the module as well as the rows. */
  private static final String SARIF = "sarif";

  private final Option operands =
      operands("INPUT... GOAL", 2, ANY, "Modules, folders or compile databases, then a rule body.");
  private final Option rules = ModuleOptions.rules(this);
  private final Option format =
      option(
          "NAME", String.join(", ", Format.names()) + " or sarif. By default, table.", "--format");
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
  public int run(Console console) throws IOException {
    List<String> words = operands.texts();
    String goal = words.get(words.size() - 1);
    if (goal.indexOf('(') < 0 && !goal.isBlank() && Files.exists(Option.toPath(goal))) {
      throw new UsageException("the last argument must be a goal, but '" + goal + "' is a file");
    }
    Format style = Format.named(format.text("table"));
    if (style == null && !format.text().equals(SARIF)) {
      throw format.invalid("one of " + String.join(", ", Format.names()) + ", " + SARIF);
    }
    if (watch.isSet()) {
      if (style == null) {
        throw new UsageException("--watch cannot write SARIF");
      }
      Input input = modules.onlyInput(operands.pathsButLast(), console);
      return new Watch(modules.build(rules.paths(), console), modules.loader(), input, goal, style)
          .run(console);
    }
    Inputs inputs = modules.inputs(operands.pathsButLast(), null, console);
    Analyzer analyzer = modules.analyzer(rules.paths(), inputs, console);
    Prefetch reader = Prefetch.read(modules.loader(), inputs);
    analyzer.prepareQuery(goal);
    List<Column> columns = analyzer.rules().answers(goal).columns();
    if (style == null) {
      return report(goal, analyzer, inputs, reader, console);
    }
    Answer answer = new Answer(style, columns, inputs.isSeveral(), console.out());
    int status =
        Batch.run(
            inputs.modules(),
            modules.jobs(),
            console,
            new Batch.Job() {
              @Override
              public Batch.Result run(Input input, Console own) throws IOException {
                Session session = analyzer.open(reader.load(input, own));
                List<List<String>> rows = answer.texts(session.query(goal).sorted());
                DebugInformation.warnIfNeeded(session, input.name(), own);
                // A copy lets the module go while its rows wait.
                return printing(answer, input, inputs.isSeveral() ? List.copyOf(rows) : rows);
              }
            });
    answer.end();
    return status;
  }

  private Batch.Result printing(Answer answer, Input input, List<List<String>> rows) {
    return new Batch.Result() {
      @Override
      public int deliver() {
        answer.add(input.name(), rows);
        return status(rows);
      }
    };
  }

  private int report(
      String goal, Analyzer analyzer, Inputs inputs, Prefetch reader, Console console)
      throws IOException {
    SarifLog log = new SarifLog(goal, console.out());
    int status =
        Batch.run(
            inputs.modules(),
            modules.jobs(),
            console,
            (input, own) -> {
              Session session = analyzer.open(reader.load(input, own));
              List<SarifLog.Result> results =
                  log.results(input.path(), session.query(goal).sorted());
              DebugInformation.warnIfMissing(session, input.name(), own);
              return () -> {
                log.add(results);
                return status(results);
              };
            });
    log.end(inputs.modules().size());
    return status;
  }

  private int status(List<?> rows) {
    return failOnRows.isSet() && !rows.isEmpty() ? Status.FAILED : Status.DONE;
  }
}
