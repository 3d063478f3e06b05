package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;

/** One use of a view's rule: its parameters become the arguments, and its other variables new. */
final class Substitution {
  private final Map<String, Term> terms = new HashMap<>();
  private final String suffix;
  private int wildcards;

  /** No other use in the same rule has this {@code number}. */
  Substitution(int number) {
    this.suffix = Variables.MARK + "v" + number;
  }

  /** The rule's body for these arguments, or null if its head cannot match them. */
  @Nullable List<Literal> apply(Draft rule, List<Term> arguments) {
    List<Term> head = rule.head().terms();
    List<Term> given = named(arguments);
    Set<String> results = new HashSet<>();
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Range || literal instanceof Literal.Aggregate) {
        Terms.addVariables(Terms.of(literal).subList(0, 1), results);
      }
    }
    List<Integer> compared = new ArrayList<>();
    for (int at = 0; at < head.size(); at++) {
      if (!(head.get(at) instanceof Term.Variable parameter)
          || results.contains(parameter.name())
          || terms.putIfAbsent(parameter.name(), given.get(at)) != null) {
        compared.add(at);
      }
    }
    List<Literal> body = new ArrayList<>();
    for (int at : compared) {
      if (!Terms.equate(given.get(at), term(head.get(at)), body)) {
        return null;
      }
    }
    for (Literal literal : rule.body()) {
      Literal copy = literal(literal);
      if (!(copy instanceof Literal.Comparison test && test.comparator() == Comparator.EQUAL)) {
        body.add(copy);
      } else if (!Terms.equate(test.left(), test.right(), body)) {
        return null;
      }
    }
    return body;
  }

  /** A parameter may be used twice, and then both uses must see the same value. */
  private List<Term> named(List<Term> arguments) {
    List<Term> named = new ArrayList<>();
    for (Term argument : arguments) {
      if (argument instanceof Term.Wildcard) {
        named.add(new Term.Variable(suffix + "_" + wildcards++));
      } else {
        named.add(
            argument instanceof Term.Pack pack ? new Term.Pack(named(pack.fields())) : argument);
      }
    }
    return named;
  }

  private Literal literal(Literal literal) {
    if (literal instanceof Literal.Atom atom) {
      return atom(atom);
    } else if (literal instanceof Literal.Negation negation) {
      return new Literal.Negation(atom(negation.atom()));
    } else if (literal instanceof Literal.Comparison test) {
      return new Literal.Comparison(test.comparator(), term(test.left()), term(test.right()));
    } else if (literal instanceof Literal.Range range) {
      Term step = range.step();
      return new Literal.Range(
          renamed(range.result()),
          range.kind(),
          term(range.from()),
          term(range.to()),
          step == null ? null : term(step));
    }
    Literal.Aggregate aggregate = (Literal.Aggregate) literal;
    List<Literal> body = new ArrayList<>();
    for (Literal inner : aggregate.body()) {
      body.add(literal(inner));
    }
    Set<String> outer = new LinkedHashSet<>();
    for (String name : aggregate.outer()) {
      Terms.addVariables(List.of(term(new Term.Variable(name))), outer);
    }
    Fold fold =
        aggregate.fold() instanceof Fold.External external
            ? new Fold.External(external.name(), external.step(), term(external.initial()))
            : aggregate.fold();
    return new Literal.Aggregate(
        renamed(aggregate.result()), fold, term(aggregate.target()), body, List.copyOf(outer));
  }

  private Literal.Atom atom(Literal.Atom atom) {
    return new Literal.Atom(atom.relation(), terms(atom.terms()));
  }

  private List<Term> terms(List<Term> originals) {
    List<Term> copies = new ArrayList<>();
    for (Term original : originals) {
      copies.add(term(original));
    }
    return copies;
  }

  private Term term(Term term) {
    if (term instanceof Term.Variable variable) {
      Term argument = terms.get(variable.name());
      return argument != null ? argument : renamed(variable);
    } else if (term instanceof Term.Operation operation) {
      return new Term.Operation(operation.operator(), terms(operation.operands()));
    } else if (term instanceof Term.Call call) {
      return new Term.Call(call.name(), call.function(), terms(call.arguments()));
    }
    return term instanceof Term.Pack pack ? new Term.Pack(terms(pack.fields())) : term;
  }

  private Term.Variable renamed(Term.Variable variable) {
    return new Term.Variable(variable.name() + suffix);
  }
}
