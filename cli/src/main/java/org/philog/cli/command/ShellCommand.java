package org.philog.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.philog.analysis.Session;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.shell.Questions;
import org.philog.cli.shell.Shell;
import org.philog.cli.shell.TerminalShell;

/** {@code philog shell}. */
final class ShellCommand extends Command {
  private final Option input = operands("INPUT...", 1, ANY, "A module, or a .dl program.");
  private final Option rules = ModuleOptions.rules(this);

  private final ModuleOptions modules = new ModuleOptions(this);

  ShellCommand() {
    super(
        "shell",
        "Ask goals and add rules line by line, with the module kept loaded.",
        "philog shell examples/matrix.ll");
  }

  @Override
  public int run(Console console) throws IOException {
    if (input.texts().contains("-")) {
      throw new UsageException(
          "the shell reads its lines from standard input, so - cannot be a module");
    }
    Input module = modules.onlyInput(input.paths(), console);
    Session session =
        modules.open(module, rules.paths(), console.withoutInput("the shell reads it"));
    Shell shell =
        new Shell(
            new Questions(session, module.name(), !modules.engine().usesSouffle(), console),
            console);
    if (console.isTerminal()) {
      new TerminalShell(shell, session, console).run();
      return Status.DONE;
    }
    BufferedReader lines = new BufferedReader(new InputStreamReader(console.in(), UTF_8));
    for (String line = lines.readLine();
        line != null && !shell.hasEnded();
        line = lines.readLine()) {
      shell.accept(line);
    }
    shell.finishInput();
    return shell.status();
  }
}
