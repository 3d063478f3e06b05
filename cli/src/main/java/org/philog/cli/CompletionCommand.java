package org.philog.cli;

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
  int run(Console console) {
    console.out().print(AutoComplete.bash("philog", new CommandLine(Syntax.describeAll())));
    return Status.DONE;
  }
}
