package org.philog.analysis.targets;

import java.util.ArrayList;
import java.util.List;

/** The words of one line of a target file, with their places for errors. */
final class Line {
  private final String file;
  private final int number;
  private final List<String> words = new ArrayList<>();
  private final List<Integer> columns = new ArrayList<>();

  /** A colon is a word by itself, and {@code #} starts a comment. */
  Line(String file, int number, String text) {
    this.file = file;
    this.number = number;
    char[] chars = text.toCharArray();
    int at = 0;
    while (at < chars.length && chars[at] != '#') {
      int start = at++;
      if (!isBlank(chars[start])) {
        while (chars[start] != ':' && at < chars.length && isInWord(chars[at])) {
          at++;
        }
        words.add(text.substring(start, at));
        columns.add(start + 1);
      }
    }
  }

  private static boolean isBlank(char c) {
    return c <= ' ' || c == '\u00A0' || c == '\uFEFF';
  }

  private static boolean isInWord(char c) {
    return !isBlank(c) && c != ':' && c != '#';
  }

  int size() {
    return words.size();
  }

  String word(int index) {
    return words.get(index);
  }

  int indexOf(String word) {
    return words.indexOf(word);
  }

  String join(int from, int to) {
    return String.join(" ", words.subList(from, to));
  }

  /** Reads {@code digits}, which are word {@code index} or part of it. */
  int number(int index, String digits, int least, int most) {
    try {
      int value = Integer.parseInt(digits);
      if (least <= value && value <= most) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Reported below, like a number out of range.
    }
    throw error(
        index, "expected a whole number from " + least + " to " + most + ", not '" + digits + "'");
  }

  void expect(int index, List<String> choices) {
    if (!choices.contains(word(index))) {
      String expected = String.join(", ", choices);
      throw error(index, "expected one of " + expected + ", not '" + word(index) + "'");
    }
  }

  void expectOneValue() {
    if (size() != 2) {
      throw error(1, "'" + word(0) + "' takes one value, not '" + join(1, size()) + "'");
    }
  }

  TargetException error(int index, String cause) {
    return new TargetException(file + ":" + number + ":" + columns.get(index), cause);
  }
}
