package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.lower.Terms;

/**
 * The literals of a body that come before some atom, and the variables that they bind. Those give
 * the values that the atom is asked about. They may match more than the rule does, but never less,
 * and none of them can fail.
 */
final class Bindings {
  /** Where a variable's value comes from. */
  enum Origin {
    /** A row of a relation, or a constant, so that there are only so many. */
    ROWS,
    /** The demand for the head, or a field of that. */
    DEMAND,
    /** A functor of the demand. Asking recursively about these might never end. */
    COMPUTED
  }

  private final Map<String, Origin> origins = new HashMap<>();
  private final List<Literal> literals = new ArrayList<>();

  Bindings copy() {
    Bindings copy = new Bindings();
    copy.origins.putAll(origins);
    copy.literals.addAll(literals);
    return copy;
  }

  /** Null if the term has no value yet, or if computing it has an effect. */
  @Nullable Origin origin(Term term) {
    if (term instanceof Term.Variable variable) {
      return origins.get(variable.name());
    } else if (term instanceof Term.Wildcard || Effects.of(term) != 0) {
      return null;
    }
    return computedFrom(Terms.parts(term));
  }

  private @Nullable Origin computedFrom(List<Term> operands) {
    Origin result = Origin.ROWS;
    for (Term operand : operands) {
      Origin origin = origin(operand);
      if (origin == null) {
        return null;
      }
      result = origin == Origin.ROWS ? result : Origin.COMPUTED;
    }
    return result;
  }

  /** Whether one of these terms, or a field of one, has a value. */
  boolean bindsAny(List<Term> terms) {
    for (Term term : terms) {
      if (origin(term) != null || (term instanceof Term.Pack pack && bindsAny(pack.fields()))) {
        return true;
      }
    }
    return false;
  }

  void add(Literal.Atom atom, Origin origin) {
    List<Term> patterns = patterns(atom.terms());
    literals.add(new Literal.Atom(atom.relation(), patterns));
    bind(patterns, origin);
  }

  /** Adds a comparison, range or aggregate if its operands have values, and says whether it did. */
  boolean addIfReady(Literal literal) {
    List<Term> terms = Terms.of(literal);
    if (Effects.of(literal) != 0) {
      return false;
    } else if (literal instanceof Literal.Comparison test) {
      return addIfReady(test);
    }
    Origin origin = computedFrom(terms.subList(1, terms.size()));
    // The demand might ask for a range far longer than any that the rule would make.
    if (origin == null || (literal instanceof Literal.Range && origin != Origin.ROWS)) {
      return false;
    }
    literals.add(literal);
    bind(terms.subList(0, 1), origin);
    return true;
  }

  private boolean addIfReady(Literal.Comparison test) {
    Origin left = origin(test.left());
    Origin right = origin(test.right());
    Origin known = left != null ? left : right;
    if (left != null && right != null) {
      literals.add(test);
      return true;
    } else if (known == null || test.comparator() != Comparator.EQUAL) {
      return false;
    }
    List<Term> pattern = patterns(List.of(left == null ? test.left() : test.right()));
    if (pattern.get(0) instanceof Term.Wildcard) {
      return false;
    }
    literals.add(
        new Literal.Comparison(
            Comparator.EQUAL, pattern.get(0), left == null ? test.right() : test.left()));
    bind(pattern, known);
    return true;
  }

  /** The terms, with a wildcard for each expression that has no value yet. */
  private List<Term> patterns(List<Term> terms) {
    List<Term> patterns = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Term.Pack pack) {
        patterns.add(new Term.Pack(patterns(pack.fields())));
      } else {
        patterns.add(term instanceof Term.Variable || origin(term) != null ? term : Term.ANY);
      }
    }
    return patterns;
  }

  private void bind(List<Term> patterns, Origin origin) {
    for (Term pattern : patterns) {
      if (pattern instanceof Term.Variable variable) {
        if (origin == Origin.ROWS || !origins.containsKey(variable.name())) {
          origins.put(variable.name(), origin);
        }
      } else if (pattern instanceof Term.Pack pack) {
        bind(pack.fields(), origin);
      }
    }
  }

  /** The most of these columns that have their values from one literal, or are constants. */
  List<Integer> boundTogether(List<Term> terms, List<Integer> columns) {
    List<Integer> most = columns;
    for (int at = 0; at < literals.size(); at++) {
      Set<String> own = Terms.variables(literals.subList(at, at + 1));
      List<Integer> together = new ArrayList<>();
      for (int column : columns) {
        Set<String> used = new HashSet<>();
        Terms.addVariables(terms.subList(column, column + 1), used);
        if (own.containsAll(used)) {
          together.add(column);
        }
      }
      most = at == 0 || together.size() > most.size() ? together : most;
    }
    return most;
  }

  /** The literals that are linked to these terms by shared variables. */
  List<Literal> support(List<Term> terms) {
    Set<String> linked = new HashSet<>();
    Terms.addVariables(terms, linked);
    BitSet taken = new BitSet();
    for (boolean grew = !linked.isEmpty(); grew; ) {
      grew = false;
      for (int at = literals.size() - 1; at >= 0; at--) {
        Set<String> own = taken.get(at) ? Set.of() : Terms.variables(literals.subList(at, at + 1));
        if (!Collections.disjoint(linked, own)) {
          taken.set(at);
          linked.addAll(own);
          grew = true;
        }
      }
    }
    List<Literal> support = new ArrayList<>();
    for (int at = taken.nextSetBit(0); at >= 0; at = taken.nextSetBit(at + 1)) {
      support.add(literals.get(at));
    }
    return support;
  }
}
