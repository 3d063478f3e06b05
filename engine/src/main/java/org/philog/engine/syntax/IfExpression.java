package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Token.Sort;

/** The condition of an {@code #if}: C's integer arithmetic, in which an unknown name is 0. */
final class IfExpression {
  /** The infix operators, weakest first. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private final Cursor in;

  private IfExpression(Cursor in) {
    this.in = in;
  }

  static boolean holds(Cursor line, Macros macros) {
    List<Token> tokens = new ArrayList<>();
    while (!line.atEnd()) {
      Token token = line.next();
      if (token.is("defined")) {
        boolean parenthesized = line.accept("(");
        token = token.becoming(Sort.NUMERAL, macros.isDefined(Macros.name(line)) ? "1" : "0");
        if (parenthesized) {
          line.expect(")");
        }
      }
      tokens.add(token);
    }
    List<Token> expanded = new ArrayList<>(macros.expand(tokens));
    expanded.add(line.peek());
    Cursor in = new Cursor(expanded);
    long value = new IfExpression(in).conditional();
    if (!in.atEnd()) {
      throw in.expected("an operator");
    }
    return value != 0;
  }

  private long conditional() {
    long value = infix(0);
    if (!in.accept("?")) {
      return value;
    }
    in.descend();
    long first = conditional();
    in.expect(":");
    long second = conditional();
    return value != 0 ? first : second;
  }

  private long infix(int weakest) {
    long value = operand();
    for (int level = level(in.peek()); level >= weakest; level = level(in.peek())) {
      value = apply(in.next().text(), value, infix(level + 1));
    }
    return value;
  }

  private static int level(Token token) {
    int level = LEVELS.size() - 1;
    while (level >= 0 && !LEVELS.get(level).contains(token.spelling())) {
      level--;
    }
    return level;
  }

  private long operand() {
    int outer = in.depth();
    in.descend();
    long value;
    if (in.accept("(")) {
      value = conditional();
      in.expect(")");
    } else if (in.accept("!")) {
      value = truth(operand() == 0);
    } else if (in.accept("~")) {
      value = ~operand();
    } else if (in.accept("-")) {
      value = -operand();
    } else if (in.peek().isWord()) {
      in.next();
      value = 0;
    } else {
      value = in.accept("+") ? operand() : number();
    }
    in.ascendTo(outer);
    return value;
  }

  private long number() {
    Location location = in.peek().location();
    try {
      return Long.decode(in.take(Sort.NUMERAL, "a number").replaceFirst("[uUlL]+$", ""));
    } catch (NumberFormatException e) {
      throw new SyntaxError(location, "expected a whole number");
    }
  }

  /** Both operands are evaluated, so a division by zero gives 0 in case a guard skips it. */
  private static long apply(String operator, long left, long right) {
    return switch (operator) {
      case "||" -> truth(left != 0 || right != 0);
      case "&&" -> truth(left != 0 && right != 0);
      case "|" -> left | right;
      case "^" -> left ^ right;
      case "&" -> left & right;
      case "==" -> truth(left == right);
      case "!=" -> truth(left != right);
      case "<" -> truth(left < right);
      case "<=" -> truth(left <= right);
      case ">" -> truth(left > right);
      case ">=" -> truth(left >= right);
      case "<<" -> left << right;
      case ">>" -> left >> right;
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> right == 0 ? 0 : left / right;
      default -> right == 0 ? 0 : left % right;
    };
  }

  private static long truth(boolean holds) {
    return holds ? 1 : 0;
  }
}
