package org.philog.engine.value;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The regular expressions of {@code match}, which follow C++'s ECMAScript grammar. */
public final class Patterns {
  private static final int MOST_KEPT = 10_000;
  private static final Map<String, Optional<Pattern>> COMPILED = new ConcurrentHashMap<>();

  private Patterns() {}

  public static boolean isWellFormed(String pattern) {
    return compiled(pattern).isPresent();
  }

  static boolean test(String pattern, String text, boolean wanted) {
    Optional<Pattern> compiled = compiled(pattern);
    try {
      return compiled.isPresent() && compiled.get().matcher(text).matches() == wanted;
    } catch (StackOverflowError e) {
      throw new FunctorFailure(
          "a text of " + text.length() + " characters is too long for the pattern " + pattern);
    }
  }

  private static Optional<Pattern> compiled(String pattern) {
    Optional<Pattern> known = COMPILED.get(pattern);
    if (known == null) {
      try {
        known = Optional.of(Pattern.compile(inJavaSyntax(pattern)));
      } catch (PatternSyntaxException e) {
        known = Optional.empty();
      }
      if (COMPILED.size() >= MOST_KEPT) {
        COMPILED.clear();
      }
      COMPILED.put(pattern, known);
    }
    return known;
  }

  /** The grammars differ inside brackets: Java nests and intersects sets, and names them apart. */
  private static String inJavaSyntax(String pattern) {
    StringBuilder java = new StringBuilder();
    boolean inSet = false;
    int at = 0;
    while (at < pattern.length()) {
      char next = pattern.charAt(at++);
      int nameEnd = inSet && pattern.startsWith("[:", at - 1) ? pattern.indexOf(":]", at + 1) : -1;
      if (next == '\\' && at < pattern.length()) {
        java.append(next).append(pattern.charAt(at++));
      } else if (nameEnd > at + 1) {
        java.append(namedSet(pattern.substring(at + 1, nameEnd)));
        at = nameEnd + 2;
      } else if (inSet && (next == '[' || next == '&')) {
        java.append('\\').append(next);
      } else {
        inSet = next == '[' || (inSet && next != ']');
        java.append(next);
      }
    }
    return java.toString();
  }

  private static String namedSet(String name) {
    return switch (name) {
      case "d", "s", "w" -> "\\" + name;
      case "xdigit" -> "\\p{XDigit}";
      default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
    };
  }
}
