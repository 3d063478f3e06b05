package org.philog.proof.smt;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes the terms of one proof, and shares those that are equal. */
public final class Terms {
  static final String CONSTANT = "constant";
  static final String FUNCTION = "$";
  private static final int MOST_TERMS = 500_000;

  record Shape(String operator, int width, BigInteger number, List<Term> arguments) {}

  private final Map<Shape, Term> made = new HashMap<>();
  private int count;

  public Term truth(boolean value) {
    return intern(
        new Shape(CONSTANT, Term.BOOLEAN, value ? BigInteger.ONE : BigInteger.ZERO, List.of()));
  }

  public Term constant(int width, long value) {
    return constant(width, BigInteger.valueOf(value));
  }

  /** The low bits of a number; for a Boolean, whether it is not zero. */
  public Term constant(int width, BigInteger value) {
    if (width == Term.BOOLEAN) {
      return truth(value.signum() != 0);
    }
    return intern(
        new Shape(CONSTANT, width, value.mod(BigInteger.ONE.shiftLeft(width)), List.of()));
  }

  public Term variable(int width, Variable variable) {
    return new Term(this, next(), new Shape("v", width, BigInteger.ZERO, List.of()), variable);
  }

  /** Applies an uninterpreted function. A name has one signature, and is never a user's text. */
  public Term function(String name, int width, Term... arguments) {
    return apply(FUNCTION + name, width, arguments);
  }

  /** Applies an operator of SMT-LIB. */
  public Term apply(String operator, int width, Term... arguments) {
    return make(new Shape(operator, width, BigInteger.ZERO, List.of(arguments)));
  }

  Term make(Shape shape) {
    Term simpler = Simplifier.simplify(this, shape);
    return simpler != null ? simpler : intern(shape);
  }

  private Term intern(Shape shape) {
    return made.computeIfAbsent(shape, key -> new Term(this, next(), key, null));
  }

  private int next() {
    if (count == MOST_TERMS) {
      throw new Undecided("the formula has more than " + MOST_TERMS + " terms");
    }
    return count++;
  }

  /** The terms within these, each after its arguments. */
  public static List<Term> within(List<Term> roots) {
    return within(roots, false);
  }

  private static List<Term> within(List<Term> roots, boolean onlyVolatile) {
    Set<Term> seen = new HashSet<>();
    Deque<Term> work = new ArrayDeque<>(roots);
    while (!work.isEmpty()) {
      Term term = work.pop();
      if ((!onlyVolatile || term.isVolatile()) && seen.add(term)) {
        work.addAll(term.arguments);
      }
    }
    List<Term> sorted = new ArrayList<>(seen);
    sorted.sort(Comparator.comparingInt(term -> term.id));
    return sorted;
  }

  /** Replaces variables, in all of the terms alike. */
  public List<Term> substitute(List<Term> roots, Map<Term, Term> values) {
    return rebuild(roots, within(roots), new HashMap<>(values));
  }

  public Term substitute(Term root, Map<Term, Term> values) {
    return substitute(List.of(root), values).get(0);
  }

  /** Replaces each volatile variable by a new one, which {@code copy} describes. */
  public List<Term> copy(List<Term> roots, Function<Variable, Variable> copy) {
    List<Term> order = within(roots, true);
    Map<Term, Term> values = new HashMap<>();
    for (Term term : order) {
      Variable variable = term.variable();
      if (variable != null) {
        values.put(term, variable(term.width(), copy.apply(variable)));
      }
    }
    return rebuild(roots, order, values);
  }

  private List<Term> rebuild(List<Term> roots, List<Term> order, Map<Term, Term> values) {
    for (Term term : order) {
      List<Term> arguments = replaced(term.arguments, values);
      if (!arguments.equals(term.arguments)) {
        values.put(term, make(new Shape(term.operator, term.width(), term.number, arguments)));
      }
    }
    return replaced(roots, values);
  }

  private static List<Term> replaced(List<Term> terms, Map<Term, Term> values) {
    List<Term> replaced = new ArrayList<>(terms.size());
    for (Term term : terms) {
      replaced.add(values.getOrDefault(term, term));
    }
    return replaced;
  }
}
