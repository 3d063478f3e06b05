package org.philog.cli.shell;

/** What was typed into the shell, seen past its strings and comments. */
final class TypedText {
  private final String text;

  /** The text with each string emptied and each line comment gone. */
  private final String code;

  TypedText(String typed) {
    text = typed.strip();
    StringBuilder kept = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      if (text.startsWith("//", at)) {
        at = endOf('\n', at);
      } else if (text.charAt(at) == '"') {
        at = endOf('"', at + 1);
        kept.append("\"\"");
      } else {
        kept.append(text.charAt(at));
      }
    }
    code = kept.toString().strip();
  }

  private int endOf(char end, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != end) {
      at += text.charAt(at) == '\\' && end == '"' ? 2 : 1;
    }
    return at;
  }

  String text() {
    return text;
  }

  boolean isEmpty() {
    return code.isEmpty();
  }

  String firstWord() {
    int end = 0;
    while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return text.substring(0, end);
  }

  /** Whether it is a directive, a rule or a fact, rather than a goal. */
  boolean isRules() {
    return code.startsWith(".") || code.endsWith(".") || code.contains(":-");
  }

  boolean isUnfinished() {
    if (code.startsWith(":")) {
      return false;
    }
    int open = 0;
    for (int at = 0; at < code.length(); at++) {
      open +=
          "([{".indexOf(code.charAt(at)) >= 0 ? 1 : ")]}".indexOf(code.charAt(at)) >= 0 ? -1 : 0;
    }
    return open > 0
        || code.endsWith(",")
        || code.endsWith(";")
        || (code.contains(":-") && !code.endsWith(".") && !code.endsWith("}"));
  }
}
