package org.philog.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;

/** Runs command lines in this process. */
public final class Philog {
  /** The checkout. Tests run in their module's folder. */
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private Philog() {}

  /** Each argument is taken as its text, so paths need no conversion. */
  public static Outcome run(Object... arguments) {
    return runWithInput("", arguments);
  }

  public static Outcome runWithInput(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int status = Commands.run(console, words);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
