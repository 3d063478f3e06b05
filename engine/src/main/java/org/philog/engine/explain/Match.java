package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Inquiry;
import org.philog.engine.plan.Terms;

/**
 * Matches some literals with a head's columns given, and reports every variable and every atom's
 * row.
 */
final class Match {
  /** The values of one match, by variable. */
  record Binding(Map<String, Long> values) {
    long of(Term variable) {
      return Objects.requireNonNull(values.get(((Term.Variable) variable).name()));
    }
  }

  /** The literals, with a variable in every column of every atom. */
  private final List<Literal> named = new ArrayList<>();

  private final List<String> variables;
  private final Inquiry inquiry;

  Match(
      Database database,
      int arity,
      List<Literal> literals,
      List<String> hindsight,
      Location location) {
    List<Literal> equalities = new ArrayList<>();
    for (Literal literal : literals) {
      named.add(literal instanceof Literal.Atom atom ? name(atom, equalities) : literal);
    }
    List<Literal> body = new ArrayList<>(named);
    body.addAll(equalities);
    Set<String> all = new LinkedHashSet<>();
    collect(Pattern.inputs(arity), all);
    for (Literal literal : body) {
      collect(termsOf(literal), all);
    }
    variables = List.copyOf(all);
    List<Term> outputs = new ArrayList<>();
    for (String variable : variables) {
      outputs.add(new Term.Variable(variable));
    }
    inquiry = database.inquiry(Pattern.inputs(arity), body, outputs, hindsight, location);
  }

  private Literal.Atom name(Literal.Atom atom, List<Literal> equalities) {
    List<Term> terms = new ArrayList<>();
    for (Term term : atom.terms()) {
      if (term instanceof Term.Variable) {
        terms.add(term);
      } else {
        Term name = new Term.Variable("#atom" + named.size() + "." + terms.size());
        equalities.add(new Literal.Comparison(Comparator.EQUAL, name, term));
        terms.add(name);
      }
    }
    return new Literal.Atom(atom.relation(), terms);
  }

  /** The terms whose variables a literal shares with the rest of its body. */
  static List<Term> termsOf(Literal literal) {
    if (literal instanceof Literal.Atom atom) {
      return atom.terms();
    } else if (literal instanceof Literal.Negation negation) {
      return negation.atom().terms();
    } else if (literal instanceof Literal.Comparison comparison) {
      return List.of(comparison.left(), comparison.right());
    } else if (literal instanceof Literal.Range range) {
      return List.of(
          range.result(),
          range.from(),
          range.to(),
          Objects.requireNonNullElse(range.step(), Term.ANY));
    }
    Literal.Aggregate aggregate = (Literal.Aggregate) literal;
    List<Term> terms = new ArrayList<>(List.of(aggregate.result()));
    for (String outer : aggregate.outer()) {
      terms.add(new Term.Variable(outer));
    }
    return terms;
  }

  static void collect(List<Term> terms, Set<String> variables) {
    for (Term term : terms) {
      if (term instanceof Term.Variable variable) {
        variables.add(variable.name());
      }
      collect(Terms.parts(term), variables);
    }
  }

  List<Binding> find(long[] columns, int most) {
    List<Binding> bindings = new ArrayList<>();
    for (long[] row : inquiry.matches(columns, most)) {
      Map<String, Long> values = new HashMap<>();
      for (int at = 0; at < row.length; at++) {
        values.put(variables.get(at), row[at]);
      }
      bindings.add(new Binding(values));
    }
    return bindings;
  }

  /** The row that a match used for the literal at a place, which is an atom. */
  Pattern fact(int place, Binding binding) {
    Literal.Atom atom = (Literal.Atom) named.get(place);
    long[] row = new long[atom.terms().size()];
    for (int column = 0; column < row.length; column++) {
      row[column] = binding.of(atom.terms().get(column));
    }
    return Pattern.fact(atom.relation(), row);
  }
}
