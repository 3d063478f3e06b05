package org.philog.cli.report;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ways to print rows. Options and the shell take their names from here. */
public enum Format {
  TABLE,
  TSV,
  CSV,
  JSON;

  /** Takes rows of text, and prints them by the end. */
  public interface Printer {
    void row(List<String> cells);

    void end();

    /** Ends rows that are some of so many. Only a format for people says so. */
    default void end(long total) {
      end();
    }
  }

  /** A column's name, and whether it holds numbers. */
  public record Heading(String name, boolean isNumeric) {}

  /** As users spell them. */
  public static List<String> names() {
    List<String> names = new ArrayList<>();
    for (Format format : values()) {
      names.add(format.name().toLowerCase(Locale.ROOT));
    }
    return names;
  }

  public static @Nullable Format named(String name) {
    int index = names().indexOf(name);
    return index < 0 ? null : values()[index];
  }

  public Printer printer(List<Heading> headings, PrintStream out) {
    return switch (this) {
      case TABLE -> new TablePrinter(headings, out);
      case TSV -> new TsvPrinter(out);
      case CSV -> new CsvPrinter(headings, out);
      case JSON -> new JsonPrinter(headings, out);
    };
  }
}
