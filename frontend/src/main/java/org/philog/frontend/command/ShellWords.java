package org.philog.frontend.command;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits text into arguments as a POSIX shell would, but expands and runs nothing. */
public final class ShellWords {
  /** All that a backslash protects between double quotes. Before anything else it stays. */
  private static final String SPECIAL_IN_QUOTES = "\"\\$`\n";

  private static final String BLANKS = " \t\r\n";

  private final String text;
  private final boolean isScript;
  private final List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private boolean inWord;
  private int at;

  private ShellWords(String text, boolean isScript) {
    this.text = text;
    this.isScript = isScript;
  }

  /** The words, or null if a quote is not closed. */
  public static @Nullable List<String> split(String text) {
    return new ShellWords(text, false).read();
  }

  /**
   * Likewise for a whole command line: {@code &&} and {@code ;} are words of their own, and a
   * command substitution stays within one word.
   */
  static @Nullable List<String> splitScript(String text) {
    return new ShellWords(text, true).read();
  }

  /** The text that a shell reads as this one word. */
  public static String quote(String word) {
    boolean isPlain = !word.isEmpty();
    for (int at = 0; at < word.length() && isPlain; at++) {
      char c = word.charAt(at);
      isPlain = (c < 128 && Character.isLetterOrDigit(c)) || "_/.,:=+@-".indexOf(c) >= 0;
    }
    return isPlain ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The text that a shell reads as these words. */
  public static String join(List<String> words) {
    return String.join(" ", words.stream().map(ShellWords::quote).toList());
  }

  private @Nullable List<String> read() {
    char quote = 0;
    while (at < text.length()) {
      if (quote == 0 && isScript && (takeOperator() || takeSubstitution())) {
        continue;
      }
      char c = text.charAt(at++);
      if (quote == 0 && BLANKS.indexOf(c) >= 0) {
        endWord();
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
    endWord();
    return quote == 0 ? words : null;
  }

  /** Some tools write {@code -DLIST=a;b} without quotes, so a flag keeps a semicolon within it. */
  private boolean takeOperator() {
    boolean isInsideFlag =
        word.indexOf("-") == 0 && at + 1 < text.length() && BLANKS.indexOf(text.charAt(at + 1)) < 0;
    int length = text.startsWith("&&", at) ? 2 : text.charAt(at) == ';' && !isInsideFlag ? 1 : 0;
    if (length > 0) {
      endWord();
      words.add(text.substring(at, at + length));
      at += length;
    }
    return length > 0;
  }

  private boolean takeSubstitution() {
    int end =
        text.charAt(at) == '`'
            ? text.indexOf('`', at + 1)
            : text.startsWith("$(", at) ? text.indexOf(')', at) : -1;
    if (end >= 0) {
      word.append(text, at, end + 1);
      inWord = true;
      at = end + 1;
    }
    return end >= 0;
  }

  private void endWord() {
    if (inWord) {
      words.add(word.toString());
    }
    word.setLength(0);
    inWord = false;
  }

  private static boolean protects(char quote, char next) {
    return quote == 0 || (quote == '"' && SPECIAL_IN_QUOTES.indexOf(next) >= 0);
  }
}
