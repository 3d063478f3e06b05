package org.philog.cli.command;

import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import picocli.AutoComplete;
import picocli.CommandLine;

/** {@code philog completion}. */
final class CompletionCommand extends Command {
  CompletionCommand() {
    super(
        "completion",
        "Print a script that completes commands and options in Bash and Zsh.",
        "source <(philog completion)");
  }

  @Override
  public int run(Console console) {
    console
        .out()
        .print(
            AutoComplete.bash(
                "philog", new CommandLine(PicocliSyntax.describeAll(Commands.all()))));
    return Status.DONE;
  }
}
