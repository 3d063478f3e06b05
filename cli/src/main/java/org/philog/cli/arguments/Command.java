package org.philog.cli.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.cli.console.Console;

/**
 * One subcommand. It declares its options as fields, and reads them in {@link #run}:
 *
 * <pre>{@code
 * private final Option inputs = operands("INPUT...", 1, ANY, "Modules to read.");
 * private final Option folder = option("DIR", "Where to write.", "-D").required();
 * }</pre>
 *
 * Picocli's annotations are not used, because reading them takes longer than a small query.
 */
public abstract class Command {
  /** No upper bound on the number of operands. */
  public static final int ANY = Integer.MAX_VALUE;

  public final String name;
  final String summary;

  /** Whole command lines, which the help shows. */
  final List<String> examples;

  public final List<Option> options = new ArrayList<>();

  protected Command(String name, String summary, String... examples) {
    this.name = name;
    this.summary = summary;
    this.examples = List.of(examples);
  }

  /** Does the work and gives the exit status. What it throws is reported by the caller. */
  public abstract int run(Console console) throws IOException;

  /** The arguments, with any spelling replaced that the options cannot describe. */
  public String[] respell(String[] arguments) {
    return arguments;
  }

  /** Whether this output is the same kind of file as the input, and so may take its place. */
  protected boolean mayReplace(Option output, Path input) {
    return false;
  }

  /** Declares an option that takes no value. */
  public final Option flag(String description, String... names) {
    return add(new Option(List.of(names), "", description, 0, 0));
  }

  /** Declares an option that takes one value, shown in the help as {@code label}. */
  public final Option option(String label, String description, String... names) {
    return add(new Option(List.of(names), label, description, 1, 1));
  }

  /** Declares all the arguments that are not options, as one list. */
  public final Option operands(String label, int fewest, int most, String description) {
    return add(new Option(List.of(), label, description, fewest, most));
  }

  private Option add(Option option) {
    options.add(option);
    return option;
  }
}
