package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Token.Sort;

/**
 * Rules with their includes and macros written out, so that they compile where their files are not.
 *
 * @param text a token on each line, but for dots and what must touch them
 * @param origins for each line, where its first token was written
 */
public record Expansion(String text, List<Location> origins) {
  static Expansion of(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    List<Location> origins = new ArrayList<>();
    for (int at = 0; tokens.get(at).sort() != Sort.END; at++) {
      Token token = tokens.get(at);
      if (touchesPrevious(tokens, at)) {
        text.append(token.spelling());
      } else if (at > 0 && token.is(".") && !token.startsLine()) {
        // A dot that starts a line ends a clause, where any other may qualify a name.
        text.append(" .");
      } else {
        text.append(at == 0 ? "" : "\n").append(token.spelling());
        origins.add(token.location());
      }
    }
    return new Expansion(text.toString(), List.copyOf(origins));
  }

  /** A space would end the branch in {@code $a.B}, and make a directive of {@code a.type(1)}. */
  private static boolean touchesPrevious(List<Token> tokens, int at) {
    Token token = tokens.get(at);
    if (at == 0 || token.afterSpace()) {
      return false;
    }
    Token previous = tokens.get(at - 1);
    return previous.is(".")
        ? token.sort() == Sort.NAME
        : token.sort() == Sort.PUNCTUATION
            && previous.sort() == Sort.NAME
            && Lexer.DIRECTIVES.contains("." + previous.text());
  }
}
