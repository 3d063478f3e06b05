package org.philog.engine.value;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/**
 * Rewrites a regular expression of C++'s ECMAScript grammar for Java. What that grammar gives no
 * meaning, such as {@code (?i)} or {@code \p{L}}, keeps Java's.
 */
final class EcmaScript {
  private static final String WORD_EDGE = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
  private static final String NO_WORD_EDGE = "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))";

  private final String pattern;
  private final StringBuilder java = new StringBuilder();

  /** Where in the output each open group starts. */
  private final Deque<Integer> groups = new ArrayDeque<>();

  private int at;

  /** Where in the output the last thing starts that can be repeated, and whether it is. */
  private int atom;

  private boolean repeated;

  private EcmaScript(String pattern) {
    this.pattern = pattern;
  }

  static String inJavaSyntax(String pattern) {
    EcmaScript translation = new EcmaScript(pattern);
    while (translation.at < pattern.length()) {
      translation.term();
    }
    return translation.java.toString();
  }

  private void term() {
    int next = take();
    if ("*+?{".indexOf(next) >= 0) {
      quantifier(next);
      return;
    }
    atom = java.length();
    repeated = false;
    switch (next) {
      // Java's dot also stops at three characters beyond ASCII, and its $ before a last line end.
      case '.' -> java.append(pattern.contains("(?s") ? "." : "[^\\n\\r]");
      case '$' -> java.append(pattern.contains("(?m") ? "$" : "\\z");
      case '\\' -> escape(false);
      case '[' -> set();
      case '(' -> {
        groups.push(atom);
        java.append(accept("?") ? "(?" : "(");
      }
      case ')' -> {
        atom = groups.isEmpty() ? atom : groups.pop();
        java.append(')');
      }
      default -> java.appendCodePoint(next);
    }
  }

  /** A second quantifier repeats the first, where Java would make it possessive or refuse it. */
  private void quantifier(int first) {
    if (repeated) {
      java.insert(atom, "(?:").append(')');
    }
    java.appendCodePoint(first);
    if (first == '{') {
      copyThrough('}');
    }
    java.append(accept("?") ? "?" : "");
    repeated = true;
  }

  private void escape(boolean inSet) {
    if (at == pattern.length()) {
      java.append('\\');
      return;
    }
    int next = take();
    if (next == 'b' || (next == 'B' && !inSet)) {
      java.append(inSet ? "\\x08" : next == 'b' ? WORD_EDGE : NO_WORD_EDGE);
    } else if (next == '0' || next == 'v') {
      java.append(next == '0' ? "\\x00" : "\\x0B");
    } else if ("pPx".indexOf(next) >= 0
        && pattern.startsWith("{", at)
        && (next == 'x' || !isDigitAt(at + 1))) {
      java.append('\\').appendCodePoint(next);
      copyThrough('}');
    } else if (next == 'c' && at < pattern.length() && Character.isLetter(pattern.charAt(at))) {
      literal(take() % 32);
    } else if ("dDsSwWfnrt123456789".indexOf(next) >= 0) {
      java.append('\\').appendCodePoint(next);
    } else if (next == 'x' || next == 'u') {
      int end = Math.min(pattern.length(), at + (next == 'x' ? 2 : 4));
      java.append('\\').appendCodePoint(next).append(pattern, at, end);
      at = end;
    } else {
      literal(next);
    }
  }

  /** Java nests and intersects sets, names them otherwise, and has no empty one. */
  private void set() {
    boolean negated = accept("^");
    if (accept("]")) {
      java.append(negated ? "[\\s\\S]" : "[^\\s\\S]");
      return;
    }
    java.append(negated ? "[^" : "[");
    while (at < pattern.length()) {
      int nameEnd = pattern.startsWith("[:", at) ? pattern.indexOf(":]", at + 2) : -1;
      if (nameEnd > at + 2) {
        java.append(namedSet(pattern.substring(at + 2, nameEnd)));
        at = nameEnd + 2;
      } else if ((pattern.startsWith("[.", at) && pattern.startsWith(".]", at + 3))
          || (pattern.startsWith("[=", at) && pattern.startsWith("=]", at + 3))) {
        literal(pattern.charAt(at + 2));
        at += "[.a.]".length();
      } else if (accept("\\")) {
        escape(true);
      } else if (accept("]")) {
        java.append(']');
        return;
      } else if (accept("-")) {
        java.append('-');
      } else {
        literal(take());
      }
    }
  }

  private static String namedSet(String written) {
    String name = written.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "d", "s", "w" -> "\\" + name;
      case "xdigit" -> "\\p{XDigit}";
      default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
    };
  }

  private void literal(int character) {
    java.append("\\x{").append(Integer.toHexString(character)).append('}');
  }

  private void copyThrough(char last) {
    int end = pattern.indexOf(last, at);
    end = end < 0 ? pattern.length() : end + 1;
    java.append(pattern, at, end);
    at = end;
  }

  private boolean isDigitAt(int index) {
    return index < pattern.length() && Character.isDigit(pattern.charAt(index));
  }

  private boolean accept(String text) {
    boolean found = pattern.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private int take() {
    int next = pattern.codePointAt(at);
    at += Character.charCount(next);
    return next;
  }
}
