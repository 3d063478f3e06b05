package org.philog.frontend.command;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits text into arguments as a POSIX shell would, but expands and runs nothing. */
public final class ShellWords {
  /** All that a backslash protects between double quotes. Before anything else it stays. */
  private static final String SPECIAL_IN_QUOTES = "\"\\$`\n";

  private ShellWords() {}

  /** The words, or null if a quote is not closed. */
  public static @Nullable List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (quote == 0 && " \t\r\n".indexOf(c) >= 0) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
      } else if (c == '\\' && at < text.length() && protects(quote, text.charAt(at))) {
        char next = text.charAt(at++);
        if (next != '\n') {
          word.append(next);
          inWord = true;
        }
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
        inWord = true;
      } else {
        word.append(c);
        inWord = true;
      }
    }
    if (inWord) {
      words.add(word.toString());
    }
    return quote == 0 ? words : null;
  }

  private static boolean protects(char quote, char next) {
    return quote == 0 || (quote == '"' && SPECIAL_IN_QUOTES.indexOf(next) >= 0);
  }
}
