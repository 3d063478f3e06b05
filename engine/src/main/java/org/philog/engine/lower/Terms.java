package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;

/** Walks over terms and literals. */
public final class Terms {
  /** How the result of an aggregate is named that stands for a negated view. */
  static final String ABSENCE = Variables.MARK + "n";

  private Terms() {}

  /** Whether all that matters of an aggregate is if its body has a match. */
  public static boolean testsAbsence(Literal.Aggregate aggregate) {
    return aggregate.result().name().startsWith(ABSENCE);
  }

  /** What a term is made of. */
  public static List<Term> parts(Term term) {
    if (term instanceof Term.Operation operation) {
      return operation.operands();
    } else if (term instanceof Term.Pack pack) {
      return pack.fields();
    }
    return term instanceof Term.Call call ? call.arguments() : List.of();
  }

  /** The terms of a literal; of an aggregate, those outside its braces. */
  public static List<Term> of(Literal literal) {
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
          range.step() == null ? range.to() : range.step());
    }
    Literal.Aggregate aggregate = (Literal.Aggregate) literal;
    List<Term> terms = new ArrayList<>(List.of(aggregate.result()));
    for (String name : aggregate.outer()) {
      terms.add(new Term.Variable(name));
    }
    if (aggregate.fold() instanceof Fold.External external) {
      terms.add(external.initial());
    }
    return terms;
  }

  public static void addVariables(List<Term> terms, Set<String> into) {
    for (Term term : terms) {
      if (term instanceof Term.Variable variable) {
        into.add(variable.name());
      } else {
        addVariables(parts(term), into);
      }
    }
  }

  /** The variables of a body, without those that are local to its aggregates. */
  public static Set<String> variables(List<Literal> body) {
    Set<String> names = new LinkedHashSet<>();
    for (Literal literal : body) {
      addVariables(of(literal), names);
    }
    return names;
  }

  /**
   * The atom with {@code _} for all but constants and these variables; null if it has none of them.
   */
  public static Literal.@Nullable Atom projection(Literal.Atom atom, Collection<String> variables) {
    List<Term> kept = new ArrayList<>();
    boolean binds = false;
    for (Term term : atom.terms()) {
      boolean shared =
          term instanceof Term.Variable variable && variables.contains(variable.name());
      kept.add(
          shared || term instanceof Term.Constant || term instanceof Term.Text ? term : Term.ANY);
      binds |= shared;
    }
    return binds ? new Literal.Atom(atom.relation(), kept) : null;
  }

  /** Adds the relations that a body reads. The value says whether one must be complete first. */
  public static void addRelations(List<Literal> body, boolean complete, Map<String, Boolean> into) {
    for (Literal literal : body) {
      if (literal instanceof Literal.Atom atom) {
        into.put(atom.relation(), complete || into.getOrDefault(atom.relation(), false));
      } else if (literal instanceof Literal.Negation negation) {
        into.put(negation.atom().relation(), true);
      } else if (literal instanceof Literal.Aggregate aggregate) {
        addRelations(aggregate.body(), true, into);
      }
    }
  }

  /** Whether a term or literal calls {@code autoinc}. */
  static boolean counts(List<Term> terms) {
    for (Term term : terms) {
      if ((term instanceof Term.Operation operation && operation.operator() == Operator.NEXT_COUNT)
          || counts(parts(term))) {
        return true;
      }
    }
    return false;
  }

  static boolean counts(Draft draft) {
    boolean counts = counts(draft.head().terms());
    for (Literal literal : draft.body()) {
      counts |= counts(of(literal));
    }
    return counts;
  }

  /**
   * Adds what makes two terms equal, taking records apart so that either side may bind the other.
   * Tells whether they can be equal at all.
   */
  public static boolean equate(Term left, Term right, List<Literal> into) {
    if (left instanceof Term.Pack first && right instanceof Term.Pack second) {
      boolean possible = first.fields().size() == second.fields().size();
      for (int at = 0; possible && at < first.fields().size(); at++) {
        possible = equate(first.fields().get(at), second.fields().get(at), into);
      }
      return possible;
    } else if (left instanceof Term.Constant first && right instanceof Term.Constant second) {
      return first.bits() == second.bits();
    } else if (left instanceof Term.Text first && right instanceof Term.Text second) {
      return first.text().equals(second.text());
    } else if ((left instanceof Term.Pack && right instanceof Term.Constant)
        || (left instanceof Term.Constant && right instanceof Term.Pack)) {
      return false;
    }
    if (!(left instanceof Term.Wildcard) && !(right instanceof Term.Wildcard)) {
      into.add(new Literal.Comparison(Comparator.EQUAL, left, right));
    }
    return true;
  }
}
