package org.philog.cli.arguments;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.philog.cli.console.UsageException;
import org.philog.frontend.command.ShellWords;

/** An option or the operands of a command, with what the command line gave for it. */
public final class Option {
  /** Empty for operands. */
  public final List<String> names;

  final String label;
  final String description;

  /** How many values one use takes. */
  final int fewest;

  public final int most;

  private final List<String> values = new ArrayList<>();
  private boolean required;
  private boolean repeatable;
  private boolean incidental;
  private boolean reads;
  private boolean writes;

  Option(List<String> names, String label, String description, int fewest, int most) {
    this.names = names;
    this.label = label;
    this.description = description;
    this.fewest = fewest;
    this.most = most;
  }

  /** Makes it an error to leave the option out. */
  public Option required() {
    required = true;
    return this;
  }

  /** Lets the option be given several times. */
  public Option repeatable() {
    repeatable = true;
    return this;
  }

  /** Marks an option that has no bearing on a module's output, so a resumed run may change it. */
  public Option incidental() {
    incidental = true;
    return this;
  }

  /** Marks an option that may name a file to read. Operands always may. */
  public Option reads() {
    reads = true;
    return this;
  }

  /** Marks an option that names a file to write, which {@link OutputGuard} keeps off the inputs. */
  public Option writes() {
    writes = true;
    return this;
  }

  boolean isRead() {
    return reads || names.isEmpty();
  }

  boolean isWritten() {
    return writes;
  }

  public boolean isIncidental() {
    return incidental;
  }

  boolean isRequired() {
    return required;
  }

  public boolean isRepeatable() {
    return repeatable;
  }

  public void give(String value) {
    values.add(value);
  }

  /** Puts what a function makes of each value in its place. */
  public void replaceAll(UnaryOperator<String> change) {
    values.replaceAll(change);
  }

  void clear() {
    values.clear();
  }

  public boolean isSet() {
    return !values.isEmpty();
  }

  public List<String> texts() {
    return List.copyOf(values);
  }

  /** The value of an option that is set. */
  public String text() {
    return values.get(values.size() - 1);
  }

  public String text(String otherwise) {
    return isSet() ? text() : otherwise;
  }

  /** All values, each split at its commas. */
  public List<String> commaSeparated() {
    List<String> items = new ArrayList<>();
    for (String value : values) {
      for (String item : value.split(",")) {
        if (!item.isBlank()) {
          items.add(item.strip());
        }
      }
    }
    return items;
  }

  /** The value of an option that is set. */
  public Path path() {
    return toPath(text());
  }

  public List<Path> paths() {
    return paths(0, values.size());
  }

  /** The values before the last, which is a goal. */
  public List<Path> pathsButLast() {
    return paths(0, values.size() - 1);
  }

  private List<Path> paths(int from, int to) {
    List<Path> paths = new ArrayList<>();
    for (String value : values.subList(from, to)) {
      paths.add(toPath(value));
    }
    return paths;
  }

  public int positiveInteger(int otherwise) {
    try {
      int number = isSet() ? Integer.parseInt(text()) : otherwise;
      if (number > 0 || !isSet()) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw invalid("a whole number above 0");
    }
    throw invalid("a whole number above 0");
  }

  /** The constant whose name the value is, in lower case and with hyphens for underscores. */
  public <E extends Enum<E>> E choice(E[] choices, E otherwise) {
    if (!isSet()) {
      return otherwise;
    }
    List<String> spellings = new ArrayList<>();
    for (E choice : choices) {
      String spelling = choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
      if (spelling.equals(text())) {
        return choice;
      }
      spellings.add(spelling);
    }
    throw invalid("one of " + String.join(", ", spellings));
  }

  /** The error for a value that is not {@code expected}. */
  public UsageException invalid(String expected) {
    String name = names.isEmpty() ? label : names.get(names.size() - 1);
    return new UsageException(name + " takes " + expected + ", not '" + text() + "'");
  }

  public static List<String> toWords(String text) {
    List<String> words = ShellWords.split(text);
    if (words == null) {
      throw new UsageException("a quote is not closed in: " + text);
    }
    return words;
  }

  public static Path toPath(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new UsageException("'" + text + "' cannot be a file name here: " + e.getReason());
    }
  }
}
