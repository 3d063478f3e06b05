package org.philog.engine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;

/** The text of a rule file, which is split into lines only if something in it is reported. */
final class SourceText {
  private static final int WIDEST_EXCERPT = 160;

  private final byte[] utf8;
  private @Nullable List<String> lines;
  private int lastNumber;
  private int[] lastLine = {};

  SourceText(byte[] utf8) {
    this.utf8 = utf8;
  }

  /** The place after the name, number, string or sign that starts here. */
  Location endOfWord(Location start) {
    int[] line = line(start);
    int from = start.column() - 1;
    if (from < 0 || from >= line.length) {
      return start;
    }
    int to = from + 1;
    if (line[from] == '"') {
      while (to < line.length && line[to] != '"') {
        to += line[to] == '\\' ? 2 : 1;
      }
      to = Math.min(to + 1, line.length);
    } else if (isWordPart(line[from]) || ".$@-".indexOf(line[from]) >= 0) {
      while (to < line.length
          && (isWordPart(line[to])
              || (line[to] == '.' && to + 1 < line.length && isWordPart(line[to + 1])))) {
        to++;
      }
    }
    return new Location(start.file(), start.line(), to + 1);
  }

  private static boolean isWordPart(int c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '?';
  }

  /** The line and a caret under the place, each after a line break. */
  String excerpt(Location location) {
    int[] characters = line(location);
    int caret = Math.min(location.column() - 1, characters.length);
    int from = caret < WIDEST_EXCERPT ? 0 : caret - WIDEST_EXCERPT / 2;
    StringBuilder shown = new StringBuilder("\n    ");
    StringBuilder pointer = new StringBuilder("\n    ");
    for (int at = from; at < Math.min(characters.length, from + WIDEST_EXCERPT); at++) {
      boolean tab = characters[at] == '\t';
      shown.appendCodePoint(!tab && Character.isISOControl(characters[at]) ? '?' : characters[at]);
      if (at < caret) {
        pointer.append(tab ? '\t' : ' ');
      }
    }
    return shown.append(pointer).append('^').toString();
  }

  /** Its code points. Many places may be on one long line, so the last one is kept. */
  private synchronized int[] line(Location location) {
    if (lines == null) {
      int mark = Utf8.markLength(utf8, utf8.length);
      lines = new String(utf8, mark, utf8.length - mark, UTF_8).lines().toList();
    }
    if (location.line() != lastNumber) {
      lastNumber = location.line();
      String text = lastNumber > 0 && lastNumber <= lines.size() ? lines.get(lastNumber - 1) : "";
      lastLine = text.codePoints().toArray();
    }
    return lastLine;
  }
}
