package org.philog.cli;

import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;

/** The entry point of {@code philog}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(Commands.run(Console.system(), arguments));
  }
}
