package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Token.Sort;

/**
 * Rules with their includes and macros written out, so that they compile where their files are not.
 *
 * @param text a token on each line
 * @param origins for each line, where its token was written
 */
public record Expansion(String text, List<Location> origins) {
  static Expansion of(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    List<Location> origins = new ArrayList<>();
    for (Token token : tokens) {
      // A dot that starts a line ends a clause, where any other may qualify a name.
      if (token.is(".") && !token.startsLine() && !origins.isEmpty()) {
        text.append(" .");
      } else if (token.sort() != Sort.END) {
        text.append(origins.isEmpty() ? "" : "\n").append(token.spelling());
        origins.add(token.location());
      }
    }
    return new Expansion(text.toString(), List.copyOf(origins));
  }
}
