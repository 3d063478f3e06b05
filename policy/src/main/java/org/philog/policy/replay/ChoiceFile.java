package org.philog.policy.replay;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.philog.transforms.choice.PolicyException;

/** The lines of a TSV or CSV file with a header. */
final class ChoiceFile {
  /** One line's cells, by their columns. */
  record Line(Path file, int number, Map<String, String> cells) {
    String cell(String column) {
      return cells.getOrDefault(column, "");
    }

    PolicyException error(String cause) {
      return new PolicyException(file + ":" + number + ":1: error: " + cause);
    }
  }

  private ChoiceFile() {}

  static List<Line> read(Path file) throws IOException {
    List<String> texts;
    try {
      texts = Files.readString(file).replace("\uFEFF", "").lines().toList();
    } catch (CharacterCodingException e) {
      throw new PolicyException(file + ": error: not UTF-8 text");
    }
    String heading = texts.isEmpty() ? "" : texts.get(0);
    String delimiter = heading.contains("\t") ? "\t" : heading.contains(";") ? ";" : ",";
    // No identifier begins with a quote, so one that does was quoted by the file's writer.
    Pattern cell =
        Pattern.compile("\"((?:[^\"]++|\"\")*+)\"(?=" + delimiter + "|$)|[^" + delimiter + "]*+");
    List<String> columns = split(heading.toLowerCase(Locale.ROOT), cell);
    if (!columns.contains("verdict")) {
      throw new Line(file, 1, Map.of()).error("the header has no column verdict");
    }
    List<Line> lines = new ArrayList<>();
    for (int i = 1; i < texts.size(); i++) {
      List<String> cells = split(texts.get(i), cell);
      Line line = new Line(file, i + 1, new HashMap<>());
      if (cells.size() > columns.size()) {
        throw line.error(cells.size() + " cells, but the header has " + columns.size());
      }
      for (int n = 0; n < columns.size(); n++) {
        line.cells().put(columns.get(n), n < cells.size() ? cells.get(n) : "");
      }
      if (!String.join("", cells).isEmpty()) {
        lines.add(line);
      }
    }
    return lines;
  }

  private static List<String> split(String text, Pattern cell) {
    List<String> cells = new ArrayList<>();
    Matcher next = cell.matcher(text);
    for (int at = 0; at <= text.length() && next.find(at); at = next.end() + 1) {
      cells.add(
          (next.group(1) == null ? next.group() : next.group(1).replace("\"\"", "\"")).strip());
    }
    return cells;
  }
}
