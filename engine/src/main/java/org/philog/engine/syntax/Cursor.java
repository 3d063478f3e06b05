package org.philog.engine.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Token.Sort;

/** A place in a list of tokens, which ends with an end token. */
final class Cursor {
  /** How deep expressions, parentheses, components and macro calls may nest. */
  static final int DEEPEST = 500;

  private final List<Token> tokens;
  private int at;
  private int depth;

  /** For each opening bracket, the place after its partner. */
  private int @Nullable [] past;

  Cursor(List<Token> tokens) {
    this.tokens = tokens;
  }

  Token peek() {
    return tokens.get(at);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Token next() {
    Token token = tokens.get(at);
    at += token.sort() == Sort.END ? 0 : 1;
    return token;
  }

  int position() {
    return at;
  }

  /** The tokens from here on, without the end. */
  List<Token> remaining() {
    return tokens.subList(at, tokens.size() - 1);
  }

  boolean atEnd() {
    return peek().sort() == Sort.END;
  }

  boolean sees(String spelling) {
    return tokens.get(at).is(spelling);
  }

  boolean accept(String spelling) {
    boolean found = sees(spelling);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String spelling) {
    if (!accept(spelling)) {
      throw expected("'" + spelling + "'");
    }
  }

  /** Whether a comma follows; if none does, {@code closer} must. */
  boolean continuesUntil(String closer) {
    if (accept(",")) {
      return true;
    }
    if (!accept(closer)) {
      throw expected("',' or '" + closer + "'");
    }
    return false;
  }

  String take(Sort sort, String what) {
    if (peek().sort() != sort) {
      throw expected(what);
    }
    return next().text();
  }

  Statement.Name name(String what) {
    Location location = peek().location();
    return new Statement.Name(take(Sort.NAME, what), location);
  }

  /** A name with dots in it. */
  Statement.Name qualifiedName(String what) {
    Location location = peek().location();
    StringBuilder name = new StringBuilder(take(Sort.NAME, what));
    while (sees(".") && peek(1).sort() == Sort.NAME && !peek().startsLine()) {
      next();
      name.append('.').append(next().text());
    }
    return new Statement.Name(name.toString(), location);
  }

  /** How far ahead the token is that follows the bracket opened {@code ahead} of here. */
  int pastBracket(int ahead) {
    if (past == null) {
      past = matchBrackets();
    }
    return Math.max(ahead + 1, past[Math.min(at + ahead, tokens.size() - 1)] - at);
  }

  /** All at once, since a search from each of many nested brackets would be quadratic. */
  private int[] matchBrackets() {
    int[] ends = new int[tokens.size()];
    int[] open = new int[tokens.size()];
    int count = 0;
    for (int place = 0; place < ends.length; place++) {
      String sign = tokens.get(place).sort() == Sort.PUNCTUATION ? tokens.get(place).text() : " ";
      if ("([{".contains(sign)) {
        ends[place] = ends.length;
        open[count++] = place;
      } else if (count > 0 && ")]}".contains(sign)) {
        ends[open[--count]] = place + 1;
      }
    }
    return ends;
  }

  /** Passes annotations that start with {@code opener}, and gives their names. */
  Set<String> annotations(String opener) {
    Set<String> names = Set.of();
    while (sees(opener) && peek(1).is("[")) {
      names = new HashSet<>(names);
      names.add(peek(2).text());
      at = Math.min(at + pastBracket(1), tokens.size() - 1);
    }
    return names;
  }

  int depth() {
    return depth;
  }

  void descend() {
    if (++depth > DEEPEST) {
      throw new SyntaxError(peek().location(), "this is nested more than " + DEEPEST + " deep");
    }
  }

  void ascendTo(int outer) {
    depth = outer;
  }

  SyntaxError expected(String what) {
    Token token = peek();
    if (token.sort() == Sort.FAULT) {
      return new SyntaxError(token.location(), token.text());
    }
    String found = token.sort() == Sort.END ? token.text() : "'" + token.spelling() + "'";
    String reserved = token.sort() == Sort.KEYWORD ? ", which is a reserved word" : "";
    return new SyntaxError(token.location(), "expected " + what + " but found " + found + reserved);
  }
}
