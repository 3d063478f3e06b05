package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.Suggestions;

/**
 * Warns of a variable that stands once in a rule, and so joins nothing: most often it is misspelt.
 * A rule counts as it was written, with all its heads and alternatives, and also with the text that
 * a macro or an {@code #if} left out.
 */
final class LoneVariables {
  /** In a rule with more, the search for the variable that was meant would take too long. */
  private static final int MOST_COMPARED = 100;

  private final Map<String, List<Token>> written;
  private final Diagnostics diagnostics;
  private final Map<String, Integer> uses = new LinkedHashMap<>();
  private final List<Token> suspects = new ArrayList<>();

  /** {@code written} has each file's tokens before preprocessing. */
  LoneVariables(Map<String, List<Token>> written, Diagnostics diagnostics) {
    this.written = written;
    this.diagnostics = diagnostics;
  }

  void startRule() {
    uses.clear();
    suspects.clear();
  }

  /** Notes a use. Where the name itself has a meaning, it may well be the only one. */
  void add(Token variable, boolean nameMatters) {
    String name = variable.text();
    uses.put(name, uses.getOrDefault(name, 0) + 1);
    if (!nameMatters && !name.startsWith("_") && !name.startsWith("?_")) {
      suspects.add(variable);
    }
  }

  /** Excuses the uses so far. A head cannot hold {@code _}. */
  void excuseHeads() {
    suspects.clear();
  }

  void endRule(Location first, Location last) {
    Map<String, List<Location>> places = null;
    for (Token suspect : suspects) {
      if (uses.getOrDefault(suspect.text(), 0) == 1) {
        places = places == null ? names(first, last) : places;
        List<Location> own = places.getOrDefault(suspect.text(), List.of());
        if (own.size() == 1 && compare(own.get(0), suspect.location()) == 0) {
          warn(suspect);
        }
      }
    }
  }

  private void warn(Token variable) {
    String name = variable.text();
    // Short names are all alike.
    boolean compares = name.length() > 2 && uses.size() <= MOST_COMPARED;
    diagnostics.add(
        Diagnostic.warning(
                variable.location(),
                "the variable " + name + " is used only once; if any value will do, write _")
            .fixedBy("_")
            .suggesting(compares ? Suggestions.nearest(name, uses.keySet()) : null));
  }

  /** Where each name was written from one place to another of the same file. */
  private Map<String, List<Location>> names(Location first, Location last) {
    Map<String, List<Location>> places = new HashMap<>();
    List<Token> tokens =
        first.file().equals(last.file())
            ? written.getOrDefault(first.file(), List.of())
            : List.of();
    int from = 0;
    for (int to = tokens.size(); from < to; ) {
      int middle = (from + to) >>> 1;
      if (compare(tokens.get(middle).location(), first) < 0) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    for (Token token : tokens.subList(from, tokens.size())) {
      if (compare(token.location(), last) > 0) {
        break;
      } else if (token.sort() == Token.Sort.NAME) {
        List<Location> own = places.getOrDefault(token.text(), new ArrayList<>());
        own.add(token.location());
        places.put(token.text(), own);
      }
    }
    return places;
  }

  private static int compare(Location first, Location second) {
    return first.line() != second.line()
        ? first.line() - second.line()
        : first.column() - second.column();
  }
}
