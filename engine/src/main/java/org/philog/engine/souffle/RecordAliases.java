package org.philog.engine.souffle;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.lower.Terms;

/**
 * Removes the variables of an aggregate that only name a record, as in {@code v = [a, b], v = w}.
 * Expanding a view leaves such variables, and Soufflé cannot find a type for them.
 */
final class RecordAliases {
  private RecordAliases() {}

  /** {@code kept} has the variables that are used outside the body. */
  static List<Literal> remove(List<Literal> body, Set<String> kept) {
    for (Literal literal : body) {
      for (String name : Terms.variables(List.of(literal))) {
        if (!kept.contains(name) && otherSide(literal, name) instanceof Term.Pack pack) {
          List<Literal> rest = replace(body, literal, name, pack);
          if (!Terms.variables(rest).contains(name)) {
            return remove(rest, kept);
          }
        }
      }
    }
    return body;
  }

  /** The body without the definition, and with the record in each other equality of the name. */
  private static List<Literal> replace(
      List<Literal> body, Literal definition, String name, Term.Pack record) {
    List<Literal> rest = new ArrayList<>(body);
    rest.remove(definition);
    List<Literal> replaced = new ArrayList<>();
    for (Literal literal : rest) {
      Term other = otherSide(literal, name);
      if (other == null) {
        replaced.add(literal);
      } else if (!Terms.equate(record, other, replaced)) {
        replaced.add(
            new Literal.Comparison(
                Comparator.NOT_EQUAL, new Term.Constant(0), new Term.Constant(0)));
      }
    }
    return replaced;
  }

  /** What a literal says that the variable equals, or null. */
  static @Nullable Term otherSide(Literal literal, String name) {
    if (literal instanceof Literal.Comparison test && test.comparator() == Comparator.EQUAL) {
      Term variable = new Term.Variable(name);
      return test.left().equals(variable)
          ? test.right()
          : test.right().equals(variable) ? test.left() : null;
    }
    return null;
  }
}
