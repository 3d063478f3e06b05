package org.philog.cli.command;

import java.io.IOException;
import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.RelationsOption;
import org.philog.cli.report.Advice;

/** {@code philog export}. */
final class ExportCommand extends Command {
  private final Option input = operands("INPUT...", 1, ANY, "The module, or several with --link.");
  private final Option output =
      option("FILE", "The database. Tables of other names stay in it.", "-o").required().writes();
  private final RelationsOption relations = new RelationsOption(this);
  private final Option rules = ModuleOptions.rules(this);
  private final ModuleOptions modules = new ModuleOptions(this);

  ExportCommand() {
    super(
        "export",
        "Write relations to SQLite, a typed table for each.",
        "philog export examples/matrix.ll -o matrix.db --relations loop_depth,cfg_edge");
  }

  @Override
  public int run(Console console) throws IOException {
    if (output.text().equals("-")) {
      throw output.invalid("the name of a file");
    }
    Analyzer analyzer = modules.build(rules.paths(), console);
    List<String> names = relations.names(analyzer);
    Input module = modules.onlyInput(input.paths(), console);
    Analysis analysis = analyzer.analyze(modules.load(module, console));
    new Advice(analyzer.rules().program(), false, console)
        .asking(relations.listed(analyzer))
        .consider(analysis.session(), module.name(), console);
    analysis.export(names, output.path());
    return Status.DONE;
  }
}
