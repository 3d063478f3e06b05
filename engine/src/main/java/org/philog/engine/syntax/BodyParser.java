package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Expr.Form;
import org.philog.engine.syntax.Token.Sort;

/** Reads expressions, and bodies as alternatives that are each a conjunction. */
final class BodyParser {
  private static final int MOST_ALTERNATIVES = 65_536;
  private static final long MOST_COPIES = 20_000_000;
  private static final int MOST_CONDITIONS = 10_000;
  private static final int MOST_AGGREGATES = 1000;
  private static final int DEEPEST_AGGREGATE = 16;
  private static final int PREFIX = 10;
  private static final int POWER = 11;

  private final Cursor in;
  private final LoneVariables lone;
  private int aggregateDepth;

  // Of the rule that is being read. Checking and planning one is quadratic in these.
  private int conditions;
  private int aggregates;

  /** How many conditions have been copied to multiply disjunctions out. */
  private long copies;

  /** Whether a variable here is a goal's column, or tells a count or sum what is distinct. */
  private boolean namesMatter;

  BodyParser(Cursor in, LoneVariables lone) {
    this.in = in;
    this.lone = lone;
  }

  void startRule() {
    conditions = 0;
    aggregates = 0;
    lone.startRule();
  }

  List<List<Condition>> goal() {
    namesMatter = true;
    return body();
  }

  List<List<Condition>> body() {
    return disjunction(false);
  }

  Condition.Atom atom(boolean negated) {
    Statement.Name name = in.qualifiedName("a relation's name");
    return new Condition.Atom(name.text(), arguments("(", ")"), negated, name.location());
  }

  private List<List<Condition>> disjunction(boolean negated) {
    List<List<Condition>> result = conjunction(negated);
    while (in.accept(";")) {
      result = combine(result, conjunction(negated), negated);
    }
    return result;
  }

  private List<List<Condition>> conjunction(boolean negated) {
    List<List<Condition>> result = condition(negated);
    while (in.accept(",")) {
      result = combine(result, condition(negated), !negated);
    }
    return result;
  }

  private List<List<Condition>> combine(
      List<List<Condition>> left, List<List<Condition>> right, boolean both) {
    long size = both ? (long) left.size() * right.size() : (long) left.size() + right.size();
    if (size > MOST_ALTERNATIVES) {
      throw new SyntaxError(
          in.peek().location(),
          "this rule's disjunctions give more than " + MOST_ALTERNATIVES + " alternatives");
    }
    List<List<Condition>> result = new ArrayList<>();
    if (!both) {
      result.addAll(left);
      result.addAll(right);
      return result;
    }
    if (left.size() == 1 && right.size() == 1) {
      // The usual conjunction grows in place, or a long one would take quadratic time.
      left.get(0).addAll(right.get(0));
      return left;
    }
    for (List<Condition> first : left) {
      for (List<Condition> second : right) {
        copies += first.size() + second.size();
        if (copies > MOST_COPIES) {
          throw new SyntaxError(
              in.peek().location(),
              "multiplying out this file's disjunctions takes more than "
                  + MOST_COPIES
                  + " conditions");
        }
        List<Condition> joined = new ArrayList<>(first);
        joined.addAll(second);
        result.add(joined);
      }
    }
    return result;
  }

  private List<List<Condition>> condition(boolean outerNegation) {
    requireAtMost(++conditions, MOST_CONDITIONS, "conditions");
    boolean negated = outerNegation;
    while (in.accept("!")) {
      negated = !negated;
    }
    if (in.sees("(") && !continuesExpression(in.peek(in.pastBracket(0)))) {
      int outer = in.depth();
      in.descend();
      in.next();
      List<List<Condition>> group = disjunction(negated);
      in.expect(")");
      in.ascendTo(outer);
      return group;
    }
    boolean isAtom =
        in.peek().sort() == Sort.NAME
            && !in.sees(Expr.ITERATION)
            && (in.peek(1).is("(") || in.peek(1).is("."));
    return List.of(new ArrayList<>(List.of(isAtom ? atom(negated) : test(negated))));
  }

  private void requireAtMost(int count, int most, String what) {
    if (count > most) {
      throw new SyntaxError(in.peek().location(), "this rule has more than " + most + " " + what);
    }
  }

  private Condition test(boolean negated) {
    Token first = in.peek();
    if (in.accept("true") || in.accept("false")) {
      Expr zero = new Expr.Numeral("0", first.location());
      return new Condition.Test(
          first.is("true") != negated ? "=" : "!=", List.of(zero, zero), first.location());
    }
    if (in.accept("match") || in.accept("contains")) {
      List<Expr> arguments = arguments("(", ")");
      if (arguments.size() != 2) {
        throw new SyntaxError(first.location(), first.text() + " takes 2 arguments");
      }
      return new Condition.Test((negated ? "!" : "") + first.text(), arguments, first.location());
    }
    Expr left = expression();
    Token operator = in.peek();
    String opposite = opposite(operator);
    if (opposite == null) {
      throw in.expected(left instanceof Expr.Variable ? "'(' or a comparison" : "a comparison");
    }
    in.next();
    return new Condition.Test(
        negated ? opposite : operator.text(), List.of(left, expression()), operator.location());
  }

  Expr expression() {
    return expression(1);
  }

  /** Precedence climbing. Each operator of a chain is a level, since it is one in the tree. */
  private Expr expression(int weakest) {
    int outer = in.depth();
    in.descend();
    Expr left = prefixed();
    for (int strength = strength(in.peek()); strength >= weakest; strength = strength(in.peek())) {
      in.descend();
      Token operator = in.next();
      Expr right = expression(strength == POWER ? POWER : strength + 1);
      left = functor(operator, List.of(left, right));
    }
    in.ascendTo(outer);
    return left;
  }

  private Expr prefixed() {
    Token first = in.peek();
    if (!in.accept("-") && !in.accept("bnot") && !in.accept("lnot")) {
      return primary();
    }
    Expr operand = expression(PREFIX);
    if (first.is("-")
        && operand instanceof Expr.Numeral numeral
        && !numeral.text().startsWith("-")) {
      return new Expr.Numeral("-" + numeral.text(), first.location());
    }
    return functor(first, List.of(operand));
  }

  private Expr primary() {
    Token first = in.peek();
    Location location = first.location();
    if (first.sort() == Sort.NAME) {
      if (first.is(Expr.ITERATION)) {
        return builtIn();
      } else if (in.peek(1).is("(")) {
        throw new SyntaxError(
            location,
            first.text()
                + " is not a built-in functor; a functor of your own is called as @"
                + first.text());
      }
      lone.add(first, namesMatter);
      return new Expr.Variable(in.next().text(), location);
    } else if (first.sort() == Sort.NUMERAL) {
      return new Expr.Numeral(in.next().text(), location);
    } else if (first.sort() == Sort.STRING) {
      return new Expr.Text(in.next().text(), location);
    }
    return switch (first.text()) {
      case "_" -> new Expr.Wildcard(in.next().location());
      case "nil" -> new Expr.Compound(Form.NIL, in.next().text(), List.of(), location);
      case "[" -> new Expr.Compound(Form.RECORD, "", arguments("[", "]"), location);
      case "(" -> parenthesized();
      case "$" -> branch();
      case "as" -> cast();
      case "@" -> userFunctor();
      case "count", "sum", "mean", "min", "max" -> aggregateOrFunctor();
      case "autoinc",
          "cat",
          "ord",
          "range",
          "strlen",
          "substr",
          "to_float",
          "to_number",
          "to_string",
          "to_unsigned" ->
          builtIn();
      default -> throw in.expected("an expression");
    };
  }

  private Expr builtIn() {
    if (!in.peek(1).is("(")) {
      throw in.expected("an expression");
    }
    return functor(in.next(), arguments("(", ")"));
  }

  private Expr parenthesized() {
    in.next();
    Expr inner = expression();
    in.expect(")");
    return inner;
  }

  /** A {@code $} alone is the old spelling of {@code autoinc()}. */
  private Expr branch() {
    Location location = in.next().location();
    if (in.peek().sort() != Sort.NAME) {
      return new Expr.Compound(Form.FUNCTOR, "autoinc", List.of(), location);
    }
    StringBuilder name = new StringBuilder(in.next().text());
    while (in.sees(".") && in.peek(1).sort() == Sort.NAME && !in.peek(1).afterSpace()) {
      name.append(in.next().text()).append(in.next().text());
    }
    return new Expr.Compound(
        Form.BRANCH, name.toString(), in.sees("(") ? arguments("(", ")") : List.of(), location);
  }

  private Expr cast() {
    Location location = in.next().location();
    in.expect("(");
    Expr value = expression();
    in.expect(",");
    String type = in.qualifiedName("a type").text();
    in.expect(")");
    return new Expr.Compound(Form.CAST, type, List.of(value), location);
  }

  /** {@code @f(...)}, or the aggregate {@code @@f target : initial, body}. */
  private Expr userFunctor() {
    Location location = in.next().location();
    boolean aggregate = in.accept("@");
    String name = in.take(Sort.NAME, "a functor's name");
    if (!aggregate) {
      return new Expr.Compound(Form.USER_FUNCTOR, name, arguments("(", ")"), location);
    }
    Expr target = expression();
    in.expect(":");
    Expr initial = expression();
    in.expect(",");
    return new Expr.Aggregate(name, initial, target, aggregateBody(true), location);
  }

  private Expr aggregateOrFunctor() {
    if (in.peek(1).is(",") || in.peek(1).is(")") || opposite(in.peek(1)) != null) {
      throw in.expected("an expression");
    }
    Token fold = in.next();
    if ((fold.is("min") || fold.is("max")) && in.sees("(") && startsList()) {
      return functor(fold, arguments("(", ")"));
    }
    Expr target = fold.is("count") ? new Expr.Numeral("1", fold.location()) : expression();
    in.expect(":");
    List<Condition> body = aggregateBody(!fold.is("min") && !fold.is("max"));
    return new Expr.Aggregate(fold.text(), null, target, body, fold.location());
  }

  /** Whether the parenthesis here holds a comma of its own. */
  private boolean startsList() {
    int end = in.pastBracket(0);
    for (int ahead = 1; ahead < end; ) {
      if (in.peek(ahead).is(",")) {
        return true;
      }
      ahead = in.pastBracket(ahead);
    }
    return false;
  }

  private List<Condition> aggregateBody(boolean counts) {
    requireAtMost(++aggregates, MOST_AGGREGATES, "aggregates");
    boolean outer = namesMatter;
    namesMatter = counts;
    try {
      return aggregateBody();
    } finally {
      namesMatter = outer;
    }
  }

  private List<Condition> aggregateBody() {
    Location location = in.peek().location();
    if (!in.accept("{")) {
      return List.of(atom(false));
    }
    List<List<Condition>> alternatives;
    try {
      if (++aggregateDepth > DEEPEST_AGGREGATE) {
        throw new SyntaxError(
            location, "aggregates are nested more than " + DEEPEST_AGGREGATE + " deep");
      }
      alternatives = body();
    } finally {
      aggregateDepth--;
    }
    in.expect("}");
    if (alternatives.size() > 1) {
      throw new SyntaxError(
          location, "an aggregate cannot hold a disjunction; move it into a relation");
    }
    return alternatives.get(0);
  }

  private List<Expr> arguments(String opener, String closer) {
    in.expect(opener);
    List<Expr> arguments = new ArrayList<>();
    if (!in.accept(closer)) {
      do {
        arguments.add(expression());
      } while (in.continuesUntil(closer));
    }
    return arguments;
  }

  private static Expr functor(Token name, List<Expr> arguments) {
    return new Expr.Compound(Form.FUNCTOR, name.text(), arguments, name.location());
  }

  private static boolean continuesExpression(Token token) {
    return strength(token) > 0 || opposite(token) != null;
  }

  /** How tightly an infix operator binds; 0 for any other token. */
  private static int strength(Token token) {
    return switch (token.sort() == Sort.STRING ? "" : token.text()) {
      case "lor" -> 1;
      case "lxor" -> 2;
      case "land" -> 3;
      case "bor" -> 4;
      case "bxor" -> 5;
      case "band" -> 6;
      case "bshl", "bshr", "bshru" -> 7;
      case "+", "-" -> 8;
      case "*", "/", "%" -> 9;
      case "^" -> POWER;
      default -> 0;
    };
  }

  /** The negation of a comparison; null for any other token. */
  private static @Nullable String opposite(Token token) {
    return switch (token.sort() == Sort.STRING ? "" : token.text()) {
      case "=" -> "!=";
      case "!=" -> "=";
      case "<" -> ">=";
      case ">=" -> "<";
      case ">" -> "<=";
      case "<=" -> ">";
      default -> null;
    };
  }
}
