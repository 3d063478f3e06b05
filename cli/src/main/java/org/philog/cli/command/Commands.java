package org.philog.cli.command;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.OutputGuard;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.arguments.PlainArguments;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.OutputLost;
import org.philog.cli.console.Status;

/** The list of commands. Only the one that is called gets built, so none slows another's start. */
public final class Commands {
  /** In the order of the help. Command {@code foo} is the class {@code FooCommand}. */
  private static final String[] NAMES = {
    // Keep one name on each line.
    "query", //
    "scan", //
    "run", //
    "facts", //
    "opt", //
    "cc", //
    "schema", //
    "why", //
    "shell", //
    "graph", //
    "export", //
    "compare", //
    "prove", //
    "policy", //
    "target", //
    "test", //
    "lsp", //
    "completion", //
  };

  private Commands() {}

  public static @Nullable Command named(String name) {
    return List.of(NAMES).contains(name) ? build(name) : null;
  }

  public static List<Command> all() {
    List<Command> commands = new ArrayList<>();
    for (String name : NAMES) {
      commands.add(build(name));
    }
    return commands;
  }

  private static Command build(String name) {
    String type =
        "org.philog.cli.command." + Character.toUpperCase(name.charAt(0)) + name.substring(1);
    try {
      return Class.forName(type + "Command")
          .asSubclass(Command.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot build the command " + name, e);
    }
  }

  /** Runs one command line and gives its exit status. Every failure is reported, none thrown. */
  public static int run(Console console, String... arguments) {
    int status;
    try {
      status = dispatch(console, arguments);
    } catch (Exception | VirtualMachineError | AssertionError | LinkageError failure) {
      status = Failures.report(failure, Failures.PROGRAM, console);
    }
    try {
      console.out().flush();
    } catch (OutputLost lost) {
      status = Math.max(status, Failures.report(lost, Failures.PROGRAM, console));
    }
    return status;
  }

  private static int dispatch(Console console, String[] arguments) throws Exception {
    Command command = arguments.length == 0 ? null : named(arguments[0]);
    if (command == null) {
      return PicocliSyntax.withoutCommand(all(), arguments, console);
    }
    String[] rest = command.respell(Arrays.copyOfRange(arguments, 1, arguments.length));
    if (!PlainArguments.read(command, rest) && !PicocliSyntax.read(command, rest, console)) {
      return Status.DONE;
    }
    OutputGuard.check(command);
    return command.run(console);
  }
}
