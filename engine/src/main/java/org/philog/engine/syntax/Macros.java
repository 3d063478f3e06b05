package org.philog.engine.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.Token.Sort;

/**
 * Macros as in C. Each token carries the macros that produced it, and none of those expands it
 * again, so expansion ends (Prosser's algorithm).
 */
final class Macros {
  private static final int MOST_TOKENS = 5_000_000;
  private static final String REST = "__VA_ARGS__";

  /** An object-like macro has null for parameters. */
  private record Macro(String name, @Nullable List<String> parameters, List<Token> body) {}

  private record Piece(Token token, Set<String> producers) {}

  private final Map<String, Macro> defined = new HashMap<>();
  private int counted;
  private int produced;
  private int depth;

  static String name(Cursor in) {
    if (!in.peek().isWord()) {
      throw in.expected("a macro's name");
    }
    return in.next().text();
  }

  static String spelling(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    for (Token token : tokens) {
      text.append(token.afterSpace() && !text.isEmpty() ? " " : "").append(token.spelling());
    }
    return text.toString();
  }

  boolean isDefined(String name) {
    return defined.containsKey(name);
  }

  void undefine(String name) {
    defined.remove(name);
  }

  void define(Cursor in) {
    String name = name(in);
    List<String> parameters = null;
    if (!in.peek().afterSpace() && in.accept("(")) {
      parameters = new ArrayList<>();
      if (!in.accept(")")) {
        do {
          parameters.add(parameter(in));
        } while (in.continuesUntil(")"));
      }
    }
    List<Token> body = new ArrayList<>();
    for (Token token : in.remaining()) {
      // To C a question mark is no part of a name, so ?x holds the parameter x.
      String tail = token.text().startsWith("?") ? token.text().substring(1) : "";
      if (token.sort() == Sort.NAME && parameters != null && parameters.contains(tail)) {
        body.add(token.becoming(Sort.NAME, "?"));
        body.add(token.becoming(Sort.PUNCTUATION, "##"));
        body.add(token.becoming(Sort.NAME, tail));
      } else {
        body.add(token);
      }
    }
    defined.put(name, new Macro(name, parameters, body));
  }

  private static String parameter(Cursor in) {
    if (!in.accept(".")) {
      return name(in);
    }
    in.expect(".");
    in.expect(".");
    return REST;
  }

  List<Token> expand(List<Token> tokens) {
    List<Piece> pieces = new ArrayList<>();
    for (Token token : tokens) {
      pieces.add(new Piece(token, Set.of()));
    }
    depth = 0;
    return tokens(rescan(pieces));
  }

  private List<Piece> rescan(List<Piece> pieces) {
    Deque<Piece> input = new ArrayDeque<>(pieces);
    List<Piece> output = new ArrayList<>();
    while (!input.isEmpty()) {
      Piece piece = input.pop();
      Token token = piece.token;
      Macro macro =
          token.isWord() && !piece.producers.contains(token.text())
              ? defined.get(token.text())
              : null;
      if (macro == null
          || (macro.parameters != null && (input.isEmpty() || !input.element().token.is("(")))) {
        output.add(
            token.sort() == Sort.NAME && token.text().startsWith("__")
                ? new Piece(predefined(token), piece.producers)
                : piece);
        continue;
      }
      List<Piece> replacement = replace(macro, piece, arguments(macro, token, input));
      produced += replacement.size() + 1;
      if (produced > MOST_TOKENS) {
        throw new SyntaxError(
            token.location(), "macros expand to more than " + MOST_TOKENS + " words");
      }
      for (int at = replacement.size() - 1; at >= 0; at--) {
        input.push(replacement.get(at));
      }
    }
    return output;
  }

  private Token predefined(Token token) {
    if (token.is("__COUNTER__")) {
      return token.becoming(Sort.NUMERAL, Integer.toString(counted++));
    } else if (token.is("__FILE__")) {
      return token.becoming(Sort.STRING, token.location().file());
    }
    return token.is("__LINE__")
        ? token.becoming(Sort.NUMERAL, Integer.toString(token.location().line()))
        : token;
  }

  private static Map<String, List<Piece>> arguments(Macro macro, Token call, Deque<Piece> input) {
    List<String> parameters = macro.parameters;
    if (parameters == null) {
      return Map.of();
    }
    boolean variadic = parameters.contains(REST);
    List<List<Piece>> given = new ArrayList<>();
    given.add(new ArrayList<>());
    input.pop();
    for (int open = 1; ; ) {
      Piece piece = input.poll();
      if (piece == null) {
        throw new SyntaxError(call.location(), "this call of " + macro.name + " has no closing )");
      }
      open += piece.token.is("(") ? 1 : piece.token.is(")") ? -1 : 0;
      if (open == 0) {
        break;
      } else if (open == 1
          && piece.token.is(",")
          && !(variadic && given.size() == parameters.size())) {
        given.add(new ArrayList<>());
      } else {
        given.get(given.size() - 1).add(piece);
      }
    }
    if (variadic && given.size() == parameters.size() - 1) {
      given.add(List.of());
    } else if (parameters.isEmpty() && given.get(0).isEmpty()) {
      given.remove(0);
    }
    if (given.size() != parameters.size()) {
      throw new SyntaxError(
          call.location(),
          "the macro "
              + macro.name
              + " takes "
              + parameters.size()
              + " arguments, not "
              + given.size());
    }
    Map<String, List<Piece>> arguments = new HashMap<>();
    for (int at = 0; at < given.size(); at++) {
      arguments.put(parameters.get(at), given.get(at));
    }
    return arguments;
  }

  /** The body with its parameters replaced. Its own tokens take the place of the call. */
  private List<Piece> replace(Macro macro, Piece call, Map<String, List<Piece>> arguments) {
    if (call.producers.size() >= Cursor.DEEPEST) {
      throw tooDeep(call.token);
    }
    Set<String> producers = new HashSet<>(call.producers);
    producers.add(macro.name);
    List<Piece> result = new ArrayList<>();
    List<Token> body = macro.body;
    int operandStart = 0;
    for (int at = 0; at < body.size(); at++) {
      Token token = body.get(at);
      boolean pasted = at > 0 && body.get(at - 1).is("##");
      if (token.is("##") || (token.is("#") && at + 1 < body.size())) {
        continue;
      }
      List<Piece> argument = token.isWord() ? arguments.get(token.text()) : null;
      List<Piece> operand;
      if (argument == null) {
        operand = List.of(new Piece(placed(token, call.token), producers));
      } else if (at > 0 && body.get(at - 1).is("#")) {
        Token string = token.becoming(Sort.STRING, spelling(tokens(argument)));
        operand = List.of(new Piece(placed(string, call.token), producers));
      } else {
        boolean raw = pasted || (at + 1 < body.size() && body.get(at + 1).is("##"));
        operand = marked(raw ? argument : nested(argument, call.token), producers);
        spaceLike(token, operand);
        if (pasted && token.is(REST) && at > 1 && body.get(at - 2).is(",")) {
          // GCC's way to drop the comma before no arguments.
          pasted = false;
          result.subList(result.size() - (operand.isEmpty() ? 1 : 0), result.size()).clear();
        }
      }
      if (pasted && result.size() > operandStart && !operand.isEmpty()) {
        String joined =
            result.remove(result.size() - 1).token.spelling() + operand.get(0).token.spelling();
        for (Token part : new Cursor(Lexer.read("", joined.getBytes(UTF_8))).remaining()) {
          result.add(new Piece(placed(part, call.token), producers));
        }
        result.addAll(operand.subList(1, operand.size()));
      } else {
        operandStart = pasted ? operandStart : result.size();
        result.addAll(operand);
      }
    }
    spaceLike(call.token, result);
    return result;
  }

  /** Text that replaces a token touches what is before it only if that token did. */
  private static void spaceLike(Token replaced, List<Piece> text) {
    if (!text.isEmpty() && text.get(0).token.afterSpace() != replaced.afterSpace()) {
      Token first = text.get(0).token;
      Token spaced =
          new Token(first.sort(), first.text(), first.location(), false, replaced.afterSpace(), "");
      text.set(0, new Piece(spaced, text.get(0).producers));
    }
  }

  private List<Piece> nested(List<Piece> argument, Token call) {
    if (++depth > Cursor.DEEPEST) {
      throw tooDeep(call);
    }
    List<Piece> expanded = rescan(argument);
    depth--;
    return expanded;
  }

  private static SyntaxError tooDeep(Token call) {
    return new SyntaxError(
        call.location(), "macro calls are nested more than " + Cursor.DEEPEST + " deep");
  }

  private static List<Piece> marked(List<Piece> pieces, Set<String> producers) {
    List<Piece> result = new ArrayList<>();
    for (Piece piece : pieces) {
      Set<String> all = new HashSet<>(producers);
      all.addAll(piece.producers);
      result.add(new Piece(piece.token, all));
    }
    return result;
  }

  private static Token placed(Token token, Token call) {
    return new Token(token.sort(), token.text(), call.location(), false, token.afterSpace(), "");
  }

  private static List<Token> tokens(List<Piece> pieces) {
    List<Token> tokens = new ArrayList<>();
    for (Piece piece : pieces) {
      tokens.add(piece.token);
    }
    return tokens;
  }
}
