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
        known = Optional.of(Pattern.compile(EcmaScript.inJavaSyntax(pattern)));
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
}
