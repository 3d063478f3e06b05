package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Session;
import org.philog.analysis.Table;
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
import org.philog.cli.report.Advice;
import org.philog.cli.report.Answer;
import org.philog.cli.report.DebugInformation;
import org.philog.cli.report.Format;
import org.philog.cli.report.SarifLog;
import org.philog.cli.report.Selection;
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
  private final Option sort =
      option(
              "COLUMN",
              "Order rows by this column; COLUMN:desc is descending. Several are separated by commas.",
              "--sort")
          .repeatable();
  private final Option limit = option("N", "Print only the first N rows.", "--limit");
  private final Option failOnRows = flag("Exit with status 1 if there is a row.", "--fail-on-rows");
  private final Option watch =
      flag("Answer again whenever the input or a rule file is saved.", "--watch");
  private final ModuleOptions modules = new ModuleOptions(this);

  QueryCommand() {
    super(
        "query",
        "Answer a goal. Its named variables are the columns.",
        "philog query examples/matrix.ll 'loop_depth(l, n), n > 1'",
        "philog query examples/matrix.ll 'block_size(b, n)' --sort n:desc --limit 3");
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
    int most = limit.positiveInteger(Integer.MAX_VALUE);
    if (watch.isSet()) {
      if (style == null) {
        throw new UsageException("--watch cannot write SARIF");
      }
      Input input = modules.onlyInput(operands.pathsButLast(), console);
      Watch.Question question =
          new Watch.Question(goal, style, columns -> selection(most, columns, null));
      return new Watch(modules.build(rules.paths(), console), modules.loader(), input, question)
          .run(console);
    }
    Inputs inputs = modules.inputs(operands.pathsButLast(), null, console);
    Analyzer analyzer = modules.analyzer(rules.paths(), inputs, console);
    Prefetch reader = Prefetch.read(modules.loader(), inputs);
    analyzer.prepareQuery(goal);
    List<Column> columns = analyzer.rules().answers(goal).columns();
    Answer answer =
        new Answer(
            style == null ? Format.TABLE : style, columns, inputs.isSeveral(), console.out());
    Selection selection = selection(most, columns, answer.moduleColumn());
    QueryReport report;
    if (style == null) {
      report =
          new QueryReport.Sarif(
              new SarifLog(goal, console.out()),
              selection == null ? new Selection(List.of(), most, columns, null) : selection,
              inputs.modules().size());
    } else {
      report =
          selection == null
              ? new QueryReport.AllRows(answer, inputs.isSeveral())
              : new QueryReport.SomeRows(answer, selection);
    }
    Advice advice = new Advice(analyzer.rules().program(goal), inputs.isSeveral(), console);
    int status =
        Batch.run(
            inputs.modules(),
            modules.jobs(),
            console,
            new Batch.Job() {
              @Override
              public Batch.Result run(Input input, Console own) throws IOException {
                Session session = analyzer.open(reader.load(input, own));
                advice.consider(session, input.name(), own);
                Table rows = session.query(goal).sorted();
                if (style == null) {
                  DebugInformation.warnIfMissing(session, input.name(), own);
                } else {
                  DebugInformation.warnIfNeeded(session, input.name(), own);
                }
                return delivering(
                    report.take(input, rows),
                    failOnRows.isSet() && !rows.isEmpty() ? Status.FAILED : Status.DONE);
              }
            });
    report.end();
    advice.end();
    return status;
  }

  private @Nullable Selection selection(
      int most, List<Column> columns, @Nullable String moduleColumn) {
    return sort.isSet() || limit.isSet()
        ? new Selection(sort.commaSeparated(), most, columns, moduleColumn)
        : null;
  }

  private static Batch.Result delivering(Runnable delivery, int status) {
    return new Batch.Result() {
      @Override
      public int deliver() {
        delivery.run();
        return status;
      }
    };
  }
}
