package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import org.philog.analysis.targets.Targets;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;

/** {@code philog target}. */
final class TargetCommand extends Command {
  private final Option chosen = operands("[NAME]", 0, 1, "A built-in target, or a file to check.");

  TargetCommand() {
    super(
        "target",
        "List the built-in targets, or print one to copy and edit.",
        "philog target riscv64 > mine.target");
  }

  @Override
  public int run(Console console) throws IOException {
    if (!chosen.isSet()) {
      Targets.BUILT_IN.forEach(console.out()::println);
    } else if (Targets.BUILT_IN.contains(chosen.text())) {
      console.out().print(Targets.text(chosen.text()));
    } else {
      Targets.find(chosen.text());
      console.out().print(Files.readString(chosen.path()));
    }
    return Status.DONE;
  }
}
