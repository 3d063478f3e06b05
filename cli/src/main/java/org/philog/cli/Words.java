package org.philog.cli;

import java.util.ArrayList;
import java.util.List;

/** Splits text into arguments at spaces, as a shell would, but expands nothing. */
final class Words {
  private Words() {}

  /** Single and double quotes keep a word together, and a backslash protects one character. */
  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      }
      inWord = true;
      if (c == '\\' && quote != '\'' && at < text.length()) {
        word.append(text.charAt(at++));
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new UsageException("a quote is not closed in: " + text);
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }
}
