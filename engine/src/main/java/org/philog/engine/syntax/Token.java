package org.philog.engine.syntax;

import org.philog.engine.core.Location;

/**
 * A word of a rule file.
 *
 * @param text as written; a string's is its value, and a fault's is the error to report
 * @param startsLine whether it is the first on its line, and no backslash joins that to the last
 * @param doc the {@code ///} lines before it
 */
public record Token(
    Sort sort, String text, Location location, boolean startsLine, boolean afterSpace, String doc) {
  public enum Sort {
    NAME,
    KEYWORD,
    DIRECTIVE,
    PUNCTUATION,
    NUMERAL,
    STRING,
    /** Text that is no word. It is an error only if the preprocessor keeps it. */
    FAULT,
    END
  }

  /** Whether it is this keyword, directive or punctuation. */
  public boolean is(String spelling) {
    return sort != Sort.STRING && text.equals(spelling);
  }

  public boolean isWord() {
    return sort == Sort.NAME || sort == Sort.KEYWORD;
  }

  Token becoming(Sort otherSort, String otherText) {
    return new Token(otherSort, otherText, location, startsLine, afterSpace, doc);
  }

  /** Text that reads back as this token. */
  String spelling() {
    return sort == Sort.STRING ? Strings.quote(text) : text;
  }
}
