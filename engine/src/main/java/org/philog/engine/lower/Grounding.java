package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.Suggestions;

/** Finds the variables of a rule that nothing gives a value to. */
public final class Grounding {
  private Grounding() {}

  /** Whether every variable of a rule has a value. */
  public static boolean holds(Rule rule) {
    return holds(new Draft(rule.head(), null, rule.body(), rule.location(), Map.of()));
  }

  static boolean holds(Draft draft) {
    return unbound(draft, List.of()).isEmpty();
  }

  /** Reports each variable without a value, and tells whether there is none. */
  static boolean check(Draft draft, Diagnostics diagnostics) {
    Set<String> unbound = unbound(draft, List.of());
    if (unbound.isEmpty()) {
      return true;
    }
    Set<String> awaited = new HashSet<>();
    for (Literal literal : draft.body()) {
      if (literal instanceof Literal.Aggregate aggregate) {
        awaited.addAll(aggregate.outer());
      }
    }
    // An aggregate that waits for a variable has no result either, which is no second error.
    awaited.retainAll(unbound);
    unbound = unbound(draft, List.copyOf(awaited));
    unbound.addAll(awaited);
    Set<String> grounded = new TreeSet<>();
    for (String name : draft.places().keySet()) {
      if (!unbound.contains(name)) {
        grounded.add(Variables.written(name));
      }
    }
    boolean reported = false;
    for (String name : unbound) {
      Location place = draft.places().get(name);
      if (place != null && !Variables.written(name).isEmpty()) {
        reported = true;
        Diagnostic error =
            Diagnostic.error(
                place,
                Variables.written(name)
                    + " is ungrounded: no positive atom or equality "
                    + (awaited.contains(name) ? "outside the aggregate " : "")
                    + "gives it a value");
        diagnostics.add(
            diagnostics.hasMany()
                ? error
                : error.suggesting(Suggestions.nearest(Variables.written(name), grounded)));
      }
    }
    if (!reported) {
      diagnostics.error(
          draft.location(), "an argument of an inline relation or view is ungrounded here");
    }
    return false;
  }

  private static Set<String> unbound(Draft draft, List<String> given) {
    List<Literal> body = draft.body();
    if (draft.dominating() != null) {
      body = new ArrayList<>(body);
      body.add(draft.head());
      body.add(draft.dominating());
    }
    Set<String> unbound = new LinkedHashSet<>();
    addUnbound(body, draft.head().terms(), given, unbound);
    return unbound;
  }

  private static void addUnbound(
      List<Literal> body, List<Term> results, List<String> given, Set<String> into) {
    Set<String> bound = new HashSet<>(given);
    int before;
    do {
      before = bound.size();
      for (Literal literal : body) {
        bind(literal, bound);
      }
    } while (bound.size() > before);
    Set<String> used = Terms.variables(body);
    Terms.addVariables(results, used);
    used.removeAll(bound);
    into.addAll(used);
    for (Literal literal : body) {
      if (literal instanceof Literal.Aggregate aggregate) {
        addUnbound(aggregate.body(), List.of(aggregate.target()), aggregate.outer(), into);
      }
    }
  }

  private static void bind(Literal literal, Set<String> bound) {
    List<Term> terms = Terms.of(literal);
    if (literal instanceof Literal.Atom) {
      match(terms, bound);
    } else if (literal instanceof Literal.Comparison comparison) {
      if (comparison.comparator() == Comparator.EQUAL
          && (haveValues(terms.subList(0, 1), bound) || haveValues(terms.subList(1, 2), bound))) {
        match(terms, bound);
      }
    } else if (!(literal instanceof Literal.Negation)
        && haveValues(terms.subList(1, terms.size()), bound)) {
      match(terms.subList(0, 1), bound);
    }
  }

  private static void match(List<Term> patterns, Set<String> bound) {
    for (Term pattern : patterns) {
      if (pattern instanceof Term.Variable variable) {
        bound.add(variable.name());
      } else if (pattern instanceof Term.Pack pack) {
        match(pack.fields(), bound);
      }
    }
  }

  static boolean haveValues(List<Term> terms, Set<String> bound) {
    for (Term term : terms) {
      boolean known =
          term instanceof Term.Variable variable
              ? bound.contains(variable.name())
              : !(term instanceof Term.Wildcard) && haveValues(Terms.parts(term), bound);
      if (!known) {
        return false;
      }
    }
    return true;
  }
}
