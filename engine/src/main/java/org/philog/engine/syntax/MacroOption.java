package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * The value of {@code -M}. Soufflé hands it to a shell, so scripts protect a string's quotes with
 * backslashes or single quotes. Those are taken away, and a string that has none stays a string.
 */
public final class MacroOption {
  private MacroOption() {}

  /** Each reads {@code NAME} or {@code NAME=TEXT}. */
  public static List<String> definitions(String option) {
    List<String> definitions = new ArrayList<>();
    StringBuilder definition = new StringBuilder();
    char quote = 0;
    int at = 0;
    while (at < option.length()) {
      char next = option.charAt(at++);
      if (next == '\\' && quote != '\'' && at < option.length()) {
        definition.append(quote == '"' ? "\\" : "").append(option.charAt(at++));
      } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
        quote = quote == 0 ? next : 0;
        definition.append(next == '"' ? "\"" : "");
      } else if (quote == 0 && Character.isWhitespace(next)) {
        end(definition, definitions);
      } else {
        definition.append(next);
      }
    }
    end(definition, definitions);
    return definitions;
  }

  private static void end(StringBuilder definition, List<String> definitions) {
    if (!definition.isEmpty()) {
      definitions.add(definition.toString());
      definition.setLength(0);
    }
  }
}
