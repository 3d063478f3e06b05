package org.philog.engine.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.Suggestions;

/**
 * A directive that reads or writes a relation: {@code input}, {@code output} or {@code printsize}.
 */
public record Transfer(
    String action, Declaration relation, Map<String, String> options, Location location) {
  private static final List<String> INPUTS = List.of("file", "stdin", "json", "jsonfile", "sqlite");
  private static final List<String> OUTPUTS =
      List.of("file", "stdout", "stdoutprintsize", "json", "jsonfile", "sqlite");

  private static final List<String> SWITCHES = List.of("headers", "rfc4180", "compress");
  private static final List<String> OPTIONS =
      List.of(
          "IO",
          "filename",
          "dbname",
          "name",
          "delimiter",
          "headers",
          "attributeNames",
          "rfc4180",
          "columns",
          "compress",
          "format");

  public boolean isInput() {
    return action.equals("input");
  }

  public boolean isOutput() {
    return action.equals("output");
  }

  /** Reports options that cannot work. */
  public void check(Diagnostics diagnostics) {
    for (Map.Entry<String, String> option : options.entrySet()) {
      checkSpelling(option.getKey(), option.getValue(), diagnostics);
    }
    List<String> media = isInput() ? INPUTS : OUTPUTS;
    if (!media.contains(medium())) {
      diagnostics.error(
          location, "IO=" + medium() + " is unknown; use one of " + String.join(", ", media));
    }
    if (delimiter().isEmpty() || (isSet("rfc4180") && delimiter().contains("\""))) {
      diagnostics.error(
          location, "a delimiter cannot be empty, or hold a quote where fields are quoted");
    }
    if (fileName().indexOf(0) >= 0) {
      diagnostics.error(location, "a file's name cannot hold a null character");
    }
    try {
      if (fieldOfColumn().length < relation.columns().size()) {
        diagnostics.error(location, "columns must list a field for each column of the relation");
      }
    } catch (NumberFormatException e) {
      diagnostics.error(location, "columns must list numbers of fields from 0, as in \"2:0\"");
    }
  }

  /** Soufflé ignores what it does not know, and so reads a header as a row. */
  private void checkSpelling(String option, String value, Diagnostics diagnostics) {
    if (!OPTIONS.contains(option)) {
      String near = Suggestions.forName(option, OPTIONS);
      diagnostics.error(
          location,
          "unknown option "
              + option
              + (near.isEmpty() ? "; use one of " + String.join(", ", OPTIONS) : near));
    } else if (SWITCHES.contains(option) && !value.equals("true") && !value.equals("false")) {
      diagnostics.error(location, option + " is true or false, not " + value);
    } else if (option.equals("format") && !value.equals("list") && !value.equals("object")) {
      diagnostics.error(location, "format is list or object, not " + value);
    }
  }

  String medium() {
    return action.equals("printsize") ? "stdoutprintsize" : options.getOrDefault("IO", "file");
  }

  /** The name of the relation's file, table or heading. */
  String name() {
    return options.getOrDefault("name", relation.shortName());
  }

  boolean isSet(String option) {
    return "true".equals(options.get(option));
  }

  String delimiter() {
    return options.getOrDefault("delimiter", isSet("rfc4180") ? "," : "\t").replace("\\t", "\t");
  }

  /** For each column, which field of a line fills it. */
  int[] fieldOfColumn() {
    String listed = options.getOrDefault("columns", "");
    String[] parts = listed.split(":");
    int[] fields = new int[listed.isEmpty() ? relation.columns().size() : parts.length];
    for (int column = 0; column < fields.length; column++) {
      fields[column] = listed.isEmpty() ? column : Short.parseShort(parts[column].trim());
      if (fields[column] < 0) {
        throw new NumberFormatException(listed);
      }
    }
    return fields;
  }

  Path file(@Nullable Path directory) {
    return directory == null ? Path.of(fileName()) : directory.resolve(fileName());
  }

  private String fileName() {
    if (medium().equals("sqlite")) {
      String name =
          options.getOrDefault("dbname", options.getOrDefault("filename", name() + ".sqlite"));
      return name.startsWith("file:") ? name.substring("file:".length()).split("\\?", 2)[0] : name;
    }
    String plain = isInput() ? ".facts" : isSet("compress") ? ".csv.gz" : ".csv";
    return options.getOrDefault(
        "filename", name() + (medium().equals("jsonfile") ? ".json" : plain));
  }
}
