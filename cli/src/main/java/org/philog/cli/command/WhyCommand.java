package org.philog.cli.command;

import java.io.IOException;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.shell.ProofPrinter;
import org.philog.cli.shell.Questions;
import org.philog.engine.explain.Extent;

/** {@code philog why}. */
final class WhyCommand extends Command {

  private static final int MOST_DEPTH = 1000;

  private final Option operands =
      operands("INPUT... FACT", 2, ANY, "A module or a .dl program, then a fact or any goal.");
  private final Option depth =
      option("N", "Levels of the tree to show; " + ProofPrinter.DEPTH + " by default.", "--depth");
  private final Option answers =
      option("N", "How many answers to explain, for a goal with variables.", "--answers");
  private final Option showsPrivate =
      flag("Show the steps through the library's private relations.", "--private");
  private final Option rules = ModuleOptions.rules(this);

  private final ModuleOptions modules = new ModuleOptions(this);

  WhyCommand() {
    super(
        "why",
        "Prove a fact, or show where each rule for it fails.",
        "philog why examples/matrix.ll 'loop_depth(l, 2)'",
        "philog why paths.dl 'path(1, 3)' -F facts");
  }

  @Override
  public int run(Console console) throws IOException {
    int levels = depth.positiveInteger(ProofPrinter.DEPTH);
    if (levels > MOST_DEPTH) {
      throw depth.invalid("at most " + MOST_DEPTH + " levels");
    }
    Input input = modules.onlyInput(operands.pathsButLast(), console);
    new Questions(
            modules.open(input, rules.paths(), console),
            input.name(),
            !modules.engine().usesSouffle(),
            console)
        .explain(
            operands.text(),
            new Extent(
                answers.positiveInteger(ProofPrinter.ANSWERS), levels, showsPrivate.isSet()));
    return Status.DONE;
  }
}
