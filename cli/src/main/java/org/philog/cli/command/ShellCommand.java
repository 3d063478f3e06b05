package org.philog.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.shell.Shell;
import org.philog.cli.shell.TerminalShell;
import org.philog.cli.shell.Workspace;

/** {@code philog shell}. */
final class ShellCommand extends Command {
  private final Option input = operands("INPUT...", 1, ANY, "A module, or a .dl program.");
  private final Option rules = ModuleOptions.rules(this);
  private final Option facts = option("DIR", "Where .input reads.", "-F", "--fact-dir");
  private final ModuleOptions modules = new ModuleOptions(this);

  ShellCommand() {
    super(
        "shell",
        "Ask goals and add rules line by line, with the module kept loaded.",
        "philog shell examples/matrix.ll");
  }

  @Override
  public int run(Console console) throws IOException {
    Workspace workspace =
        new Workspace(
                modules,
                modules.onlyInput(input.paths(), console),
                rules.paths(),
                facts.isSet() ? facts.path() : null,
                console)
            .keepingHistory();
    Shell shell = new Shell(workspace, console);
    if (console.isTerminal()) {
      new TerminalShell(shell, workspace, console).run();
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
