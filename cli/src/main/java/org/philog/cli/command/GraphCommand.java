package org.philog.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.philog.analysis.Analysis;
import org.philog.analysis.Table;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Input;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.Status;
import org.philog.cli.graph.Graph;
import org.philog.cli.graph.Graphviz;
import org.philog.cli.graph.Page;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.Advice;
import org.philog.cli.report.OutputFile;

/** {@code philog graph}. */
final class GraphCommand extends Command {
  private final Option operands =
      operands(
          "INPUT... GOAL",
          2,
          ANY,
          "A module, then a goal. Its first two columns are edges, and the rest label them.");
  private final Option output =
      option("FILE", "A .dot, .svg or .html file, or - for DOT on standard output.", "-o")
          .required()
          .writes();
  private final Option rules = ModuleOptions.rules(this);
  private final ModuleOptions modules = new ModuleOptions(this);

  GraphCommand() {
    super(
        "graph",
        "Draw a goal's rows as a graph.",
        "philog graph examples/matrix.ll 'cfg_edge(a, b)' -o matrix.html");
  }

  @Override
  public int run(Console console) throws IOException {
    String name = output.text().toLowerCase(Locale.ROOT);
    String kind = name.equals("-") ? "dot" : name.substring(name.lastIndexOf('.') + 1);
    if (!List.of("dot", "gv", "svg", "html").contains(kind)) {
      throw output.invalid("a file that ends in .dot, .svg or .html");
    }

    Input input = modules.onlyInput(operands.pathsButLast(), console);
    String goal = operands.text();
    Analysis analysis = modules.build(rules.paths(), console).analyze(modules.load(input, console));
    Advice.give(
        analysis.session().rules().program(goal), analysis.session(), input.name(), console);
    Table rows = analysis.query(goal).sorted();
    if (rows.columns().size() < 2) {
      throw new BadInputException(
          Failures.PROGRAM, "a graph needs a goal with at least two variables");
    }
    String text =
        switch (kind) {
          case "html" ->
              new Page(analysis, String.valueOf(input.path().getFileName()), goal, rows).render();
          case "svg" -> Graphviz.svg(List.of(new Graph(rows, "n"))).get(0);
          default -> new Graph(rows, "n").dot();
        };
    OutputFile.write(output.path(), text.getBytes(UTF_8), console);
    return Status.DONE;
  }
}
