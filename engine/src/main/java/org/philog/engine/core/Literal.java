package org.philog.engine.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One condition of a rule's body. Its place in the body has no meaning. */
public sealed interface Literal {
  /** A row of a relation. Its terms may be any expressions. */
  record Atom(String relation, List<Term> terms) implements Literal {}

  /** No row matches the atom. */
  record Negation(Atom atom) implements Literal {}

  /** A test. An equality also binds a variable or record pattern on one side from the other. */
  record Comparison(Comparator comparator, Term left, Term right) implements Literal {}

  /**
   * {@code result} takes each value from {@code from} up to but without {@code to}. With no step it
   * goes by one, downward if {@code to} is the smaller.
   */
  record Range(Term.Variable result, Kind kind, Term from, Term to, @Nullable Term step)
      implements Literal {}

  /**
   * {@code result} is {@code target} folded over the matches of {@code body}. Each combination of
   * rows counts once, so rows that differ only under a wildcard count apart.
   *
   * @param outer the variables that the enclosing body binds; the others are local
   */
  record Aggregate(
      Term.Variable result, Fold fold, Term target, List<Literal> body, List<String> outer)
      implements Literal {}
}
