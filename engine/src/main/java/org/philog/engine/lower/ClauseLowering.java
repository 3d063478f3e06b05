package org.philog.engine.lower;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.AggregateScopes;
import org.philog.engine.check.ColumnConstants;
import org.philog.engine.check.Numerals;
import org.philog.engine.check.Scope;
import org.philog.engine.check.Types;
import org.philog.engine.check.Typing;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Expr.Form;
import org.philog.engine.syntax.Statement;
import org.philog.engine.value.Patterns;

/** Checks one clause and lowers it: overloads are picked, and branches become records. */
final class ClauseLowering {
  /** What a place allows of {@code _}. */
  private enum Wildcards {
    NONE,
    AT_TOP,
    ANYWHERE
  }

  private final Statement.Clause clause;
  private final Typing typing;
  private final Lowerer lowerer;
  private final Diagnostics diagnostics;
  private final Map<String, Location> places = new HashMap<>();

  /** What the variables stand for that hold a record of no declared type. */
  private final Map<String, Expr> aliases = new HashMap<>();

  private ClauseLowering(Statement.Clause clause, Typing typing, Lowerer lowerer) {
    this.clause = clause;
    this.typing = typing;
    this.lowerer = lowerer;
    this.diagnostics = lowerer.diagnostics();
  }

  /** Null if the clause has type errors, which are reported. */
  static @Nullable ClauseLowering of(
      Statement.Clause written, Scope scope, boolean isGoal, Lowerer lowerer) {
    boolean isOwn = scope.namespace().usesLibrary() && !scope.libraryText();
    // The library is shared, so only work on the program itself may stop half way.
    if (isOwn && Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    Statement.Clause clause = AggregateScopes.resolve(written);
    Typing typing = Typing.of(clause, scope, isGoal);
    if (typing != null && isOwn) {
      ColumnConstants.collect(clause, typing, isGoal, scope.namespace().constants());
    }
    return typing == null ? null : new ClauseLowering(clause, typing, lowerer);
  }

  Type headType(int column) {
    return typing.type(clause.head().arguments().get(column));
  }

  Term headTerm(int column) {
    return term(clause.head().arguments().get(column), Wildcards.NONE);
  }

  Draft draft() {
    return draft(typing.relation(clause.head()).name());
  }

  Draft draft(String relation) {
    Condition.Atom written = clause.dominating();
    Literal.Atom dominating = written == null ? null : atom(written, Wildcards.ANYWHERE);
    if (dominating != null && !dominating.relation().equals(relation)) {
      diagnostics.error(clause.location(), "a subsumption must compare rows of one relation");
    }
    Literal.Atom head =
        new Literal.Atom(
            relation,
            terms(
                clause.head().arguments(),
                dominating == null ? Wildcards.NONE : Wildcards.ANYWHERE));
    if (clause.body().isEmpty() && Terms.counts(head.terms())) {
      diagnostics.error(clause.location(), "a fact cannot hold autoinc()");
    }
    Set<String> visible = new HashSet<>();
    Terms.addVariables(head.terms(), visible);
    Terms.addVariables(dominating == null ? List.of() : dominating.terms(), visible);
    return new Draft(head, dominating, body(clause.body(), visible), clause.location(), places);
  }

  private List<Literal> body(List<Condition> conditions, Set<String> outer) {
    Map<String, Location> own = new HashMap<>();
    Variables.collect(conditions, false, own);
    Set<String> visible = new HashSet<>(outer);
    visible.addAll(own.keySet());
    for (Condition condition : conditions) {
      if (condition instanceof Condition.Test test
          && test.isEquality()
          && typing.type(test.left()) == Types.UNKNOWN) {
        alias(unaliased(test.left()), unaliased(test.right()), outer);
      }
    }
    List<Literal> body = new ArrayList<>();
    for (Condition condition : conditions) {
      if (condition instanceof Condition.Atom atom) {
        body.add(
            atom.negated()
                ? new Literal.Negation(atom(atom, Wildcards.AT_TOP))
                : atom(atom, Wildcards.ANYWHERE));
      } else if (condition.arguments().get(1) instanceof Expr.Aggregate aggregate) {
        body.add(aggregate(result(condition), aggregate, visible));
      } else if (AggregateScopes.isRange(condition.arguments().get(1))) {
        Expr.Compound range = (Expr.Compound) condition.arguments().get(1);
        List<Term> bounds = terms(range.arguments(), Wildcards.NONE);
        body.add(
            new Literal.Range(
                result(condition),
                typing.type(range).kind(),
                bounds.get(0),
                bounds.get(1),
                bounds.size() > 2 ? bounds.get(2) : null));
      } else {
        test((Condition.Test) condition, conditions, body);
      }
    }
    return lowerer.hasLattices() ? lowerer.lattices().meet(body) : body;
  }

  private void alias(Expr first, Expr second, Set<String> outer) {
    boolean firstIsName = first instanceof Expr.Variable;
    Expr meaning = firstIsName ? second : first;
    if ((firstIsName ? first : second) instanceof Expr.Variable variable
        && !outer.contains(variable.name())
        && (meaning instanceof Expr.Variable other
            ? !other.name().equals(variable.name())
            : meaning instanceof Expr.Compound)) {
      aliases.put(variable.name(), meaning);
    }
  }

  private Expr unaliased(Expr expr) {
    Expr meaning = expr;
    while (meaning instanceof Expr.Variable variable && aliases.containsKey(variable.name())) {
      meaning = requireNonNull(aliases.get(variable.name()));
    }
    return meaning;
  }

  private Term.Variable result(Condition generator) {
    return (Term.Variable) term(generator.arguments().get(0), Wildcards.NONE);
  }

  private Literal.Atom atom(Condition.Atom atom, Wildcards wildcards) {
    return new Literal.Atom(typing.relation(atom).name(), terms(atom.arguments(), wildcards));
  }

  private void test(Condition.Test test, List<Condition> siblings, List<Literal> into) {
    List<Term> sides =
        terms(test.arguments(), test.isEquality() ? Wildcards.ANYWHERE : Wildcards.NONE);
    Comparator comparator = Operators.comparator(test.operator(), typing.type(test.left()).kind());
    boolean unifies = test.left() instanceof Expr.Variable && test.right() instanceof Expr.Variable;
    if (comparator == Comparator.FLOAT_EQUAL
        && (unifies || mayBind(test.left(), siblings) || mayBind(test.right(), siblings))) {
      comparator = Comparator.EQUAL;
    }
    if (test.operator().endsWith("match")
        && test.left() instanceof Expr.Text pattern
        && !Patterns.isWellFormed(pattern.text())) {
      diagnostics.warning(pattern.location(), "this pattern is malformed, so the test never holds");
    }
    List<Literal> parts = new ArrayList<>();
    if (comparator == Comparator.EQUAL && Terms.equate(sides.get(0), sides.get(1), parts)) {
      into.addAll(parts);
    } else {
      int first = test.operator().startsWith(">") ? 1 : 0;
      into.add(new Literal.Comparison(comparator, sides.get(first), sides.get(1 - first)));
    }
  }

  /** Whether an equality may have to give this a value, so that it cannot be a test of floats. */
  private static boolean mayBind(Expr side, List<Condition> siblings) {
    if (side instanceof Expr.Compound cast && cast.form() == Form.CAST) {
      return mayBind(cast.arguments().get(0), siblings);
    }
    if (!(side instanceof Expr.Variable variable)) {
      return side instanceof Expr.Wildcard;
    }
    for (Condition sibling : siblings) {
      for (Expr argument :
          sibling instanceof Condition.Atom atom && !atom.negated()
              ? atom.arguments()
              : List.<Expr>of()) {
        if (argument instanceof Expr.Variable other && other.name().equals(variable.name())) {
          return false;
        }
      }
    }
    return true;
  }

  private Literal aggregate(Term.Variable result, Expr.Aggregate aggregate, Set<String> visible) {
    Kind kind = typing.type(aggregate.target()).kind();
    Term target = term(aggregate.target(), Wildcards.NONE);
    Expr initial = aggregate.initial();
    Fold fold =
        initial == null
            ? Operators.fold(aggregate.fold(), kind)
            : new Fold.External(
                aggregate.fold(),
                lowerer.functor(aggregate.fold(), aggregate.location()),
                term(initial, Wildcards.NONE));
    if (fold == Fold.Builtin.MEAN) {
      target = unary("to_float", kind, target);
    }
    Set<String> inside = new HashSet<>(visible);
    Terms.addVariables(List.of(target), inside);
    List<Literal> body = body(aggregate.body(), inside);
    Set<String> outer = Terms.variables(body);
    Terms.addVariables(List.of(target), outer);
    outer.retainAll(visible);
    return new Literal.Aggregate(result, fold, target, body, List.copyOf(outer));
  }

  private List<Term> terms(List<Expr> exprs, Wildcards wildcards) {
    List<Term> terms = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      terms.add(term(expr, wildcards));
    }
    return terms;
  }

  private Term term(Expr expr, Wildcards wildcards) {
    if (expr instanceof Expr.Variable variable) {
      places.putIfAbsent(variable.name(), variable.location());
      // The alias is away while it is expanded, so one that holds itself stays ungrounded.
      Expr meaning = aliases.remove(variable.name());
      if (meaning == null) {
        return new Term.Variable(variable.name());
      }
      Term term = term(meaning, wildcards);
      aliases.put(variable.name(), meaning);
      return term;
    } else if (expr instanceof Expr.Text text) {
      return new Term.Text(text.text());
    } else if (expr instanceof Expr.Numeral numeral) {
      return numeral(numeral.text(), typing.type(numeral).kind());
    } else if (expr instanceof Expr.Compound compound) {
      return compound(compound, wildcards);
    } else if (expr instanceof Expr.Aggregate) {
      diagnostics.error(
          expr.location(), "an aggregate cannot stand here; give its result a name first");
    } else if (wildcards == Wildcards.NONE) {
      diagnostics.error(expr.location(), "_ has no value, and one is needed here");
    }
    return Term.ANY;
  }

  private static Term numeral(String text, Kind kind) {
    long bits = Numerals.bits(text, kind);
    if (kind == Kind.FLOAT) {
      String digits =
          new BigDecimal(Double.toString(Math.abs(Double.longBitsToDouble(bits)))).toPlainString();
      return new Term.Constant(
          bits, (bits < 0 ? "-" : "") + digits + (digits.contains(".") ? "" : ".0"));
    }
    return new Term.Constant(
        bits, kind == Kind.UNSIGNED ? Long.toUnsignedString(bits) + "u" : null);
  }

  private Term compound(Expr.Compound compound, Wildcards wildcards) {
    Form form = compound.form();
    if (form == Form.CAST) {
      Expr value = compound.arguments().get(0);
      Type to = typing.type(compound);
      boolean keepsKind = to.isCompound() || to.root() == typing.type(value).root();
      return keepsKind
          ? term(value, wildcards)
          : operation(Operators.cast(to.kind()), term(value, Wildcards.NONE));
    }
    boolean matches = compound.isPattern() && wildcards == Wildcards.ANYWHERE;
    List<Term> parts = terms(compound.arguments(), matches ? Wildcards.ANYWHERE : Wildcards.NONE);
    if (form == Form.FUNCTOR) {
      return functor(compound, parts);
    } else if (form == Form.USER_FUNCTOR) {
      return new Term.Call(
          compound.name(), lowerer.functor(compound.name(), compound.location()), parts);
    } else if (form == Form.BRANCH) {
      Type.Branch branch = typing.branch(compound);
      Term tag = new Term.Constant(branch.tag(), "$" + branch.name());
      Term payload =
          parts.isEmpty()
              ? new Term.Constant(0, "nil")
              : parts.size() == 1 ? parts.get(0) : new Term.Pack(parts);
      return branch.owner().isEnumeration() ? tag : new Term.Pack(List.of(tag, payload));
    }
    return form == Form.NIL ? new Term.Constant(0, "nil") : new Term.Pack(parts);
  }

  private Term functor(Expr.Compound functor, List<Term> operands) {
    String name = functor.name();
    if (name.equals(Expr.ITERATION)) {
      return lowerer.iterationCounter();
    } else if (name.equals("autoinc") || name.equals("substr")) {
      return new Term.Operation(
          operands.isEmpty() ? Operator.NEXT_COUNT : Operator.SUBSTRING, operands);
    }
    Kind kind = typing.type(functor.arguments().get(0)).kind();
    return operands.size() == 1
        ? unary(name, kind, operands.get(0))
        : applied(Operators.binary(name, kind), operands);
  }

  /** Only associative functors take more than two operands, and halving keeps the tree shallow. */
  private static Term applied(Operator operator, List<Term> operands) {
    int half = (operands.size() + 1) / 2;
    return operands.size() == 1
        ? operands.get(0)
        : operation(
            operator,
            applied(operator, operands.subList(0, half)),
            applied(operator, operands.subList(half, operands.size())));
  }

  private static Term unary(String functor, Kind kind, Term operand) {
    Operator operator = Operators.unary(functor, kind);
    return operator == null ? operand : operation(operator, operand);
  }

  private static Term operation(Operator operator, Term... operands) {
    return new Term.Operation(operator, List.of(operands));
  }
}
