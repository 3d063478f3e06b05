package org.philog.engine.syntax;

/** The escapes of string constants. */
public final class Strings {
  static final String ESCAPES = "\"'\\abfnrtv";
  static final String ESCAPED = "\"'\\\007\b\f\n\r\t\013";

  private Strings() {}

  /** A constant whose value is {@code text}. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      int escape = next == '\'' ? -1 : ESCAPED.indexOf(next);
      if (escape < 0) {
        quoted.append(next);
      } else {
        quoted.append('\\').append(ESCAPES.charAt(escape));
      }
    }
    return quoted.append('"').toString();
  }
}
