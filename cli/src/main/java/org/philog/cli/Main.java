package org.philog.cli;

import java.util.Arrays;

/** The entry point of {@code philog}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(Console.system(), arguments));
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

  static String version() {
    String version = Main.class.getPackage().getImplementationVersion();
    return version == null ? "(unpackaged)" : version;
  }

  private static int dispatch(Console console, String[] arguments) throws Exception {
    Command command = arguments.length == 0 ? null : Commands.named(arguments[0]);
    if (command == null) {
      return Syntax.withoutCommand(arguments, console);
    }
    String[] rest = Arrays.copyOfRange(arguments, 1, arguments.length);
    if (!PlainArguments.read(command, rest) && !Syntax.read(command, rest, console)) {
      return Status.DONE;
    }
    return command.run(console);
  }
}
