package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;

/**
 * An atom of an aggregate, split in two by a helper relation: {@code a(x, y + 1, _)} becomes {@code
 * helper(x, y + 1)}, with the rule {@code helper(x, h) :- a(x, h, _)}.
 */
final class Projection {
  private final boolean dropsWildcards;
  private final List<Column> columns = new ArrayList<>();
  private final List<Term> stored = new ArrayList<>();
  private final List<Term> read = new ArrayList<>();
  private final Literal.Atom pattern;

  Projection(Literal.Atom use, Declaration relation, boolean dropsWildcards) {
    this.dropsWildcards = dropsWildcards;
    this.pattern = new Literal.Atom(use.relation(), split(use.terms(), relation.columns()));
  }

  /**
   * Whether rows that differ only under a wildcard count apart. In Soufflé they do where it reads
   * the relation directly: one atom, in which no variable stands twice, and no inner aggregate.
   */
  static boolean countsWildcards(List<Literal> body) {
    List<Literal.Atom> atoms = new ArrayList<>();
    for (Literal literal : body) {
      if (literal instanceof Literal.Aggregate) {
        return false;
      } else if (literal instanceof Literal.Atom atom) {
        atoms.add(atom);
      }
    }
    Set<String> names = new HashSet<>();
    if (atoms.size() != 1 || repeats(atoms.get(0).terms(), names)) {
      return false;
    }
    for (Literal literal : body) {
      if (literal instanceof Literal.Comparison test
          && test.comparator() == Comparator.EQUAL
          && test.left() instanceof Term.Variable left
          && names.contains(left.name())
          && test.right() instanceof Term.Variable right
          && names.contains(right.name())) {
        return false;
      }
    }
    return true;
  }

  private static boolean repeats(List<Term> terms, Set<String> seen) {
    for (Term term : terms) {
      if (term instanceof Term.Variable variable
          ? !seen.add(variable.name())
          : repeats(Terms.parts(term), seen)) {
        return true;
      }
    }
    return false;
  }

  static boolean hasWildcard(List<Term> terms) {
    for (Term term : terms) {
      if (term instanceof Term.Wildcard || hasWildcard(Terms.parts(term))) {
        return true;
      }
    }
    return false;
  }

  /** The helper's columns. */
  List<Column> columns() {
    return columns;
  }

  /** The head of the helper's rule. */
  List<Term> stored() {
    return stored;
  }

  /** The body of the helper's rule. */
  Literal.Atom pattern() {
    return pattern;
  }

  /** The terms with which the aggregate reads the helper. */
  List<Term> read() {
    return read;
  }

  private List<Term> split(List<Term> terms, List<Column> fields) {
    List<Term> patterns = new ArrayList<>();
    for (int at = 0; at < terms.size(); at++) {
      patterns.add(split(terms.get(at), fields.get(at)));
    }
    return patterns;
  }

  private Term split(Term term, Column field) {
    if (term instanceof Term.Constant
        || term instanceof Term.Text
        || (dropsWildcards && term instanceof Term.Wildcard)) {
      return term;
    }
    if (dropsWildcards && term instanceof Term.Pack pack && hasWildcard(pack.fields())) {
      if (field.type().shape() == Type.Shape.RECORD) {
        return new Term.Pack(split(pack.fields(), field.type().fields()));
      }
      Term.Constant tag = (Term.Constant) pack.fields().get(0);
      Term payload = pack.fields().get(1);
      List<Column> fields = field.type().branches().get((int) tag.bits()).fields();
      return new Term.Pack(
          List.of(
              tag,
              fields.size() == 1
                  ? split(payload, fields.get(0))
                  : new Term.Pack(split(Terms.parts(payload), fields))));
    }
    Term column =
        term instanceof Term.Variable
            ? term
            : new Term.Variable(Variables.MARK + "h" + columns.size());
    columns.add(field);
    stored.add(column);
    read.add(term);
    return column;
  }
}
