package org.philog.engine.eval;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.ExternalFunction;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;
import org.philog.engine.value.Values;

/**
 * The join of the commonest subsumption, {@code r(k, a) <= r(k, b) :- b < a}, which keeps the least
 * or greatest number for each key. As a lattice it turns a worse row away at once, without storing
 * it.
 */
enum BestByKey implements ExternalFunction {
  LEAST,
  GREATEST;

  @Override
  public long apply(Values values, long[] pair) {
    return this == LEAST ? Math.min(pair[0], pair[1]) : Math.max(pair[0], pair[1]);
  }

  /** The relation as a lattice, or null if its subsumptions have any other form. */
  static @Nullable Relation asLattice(Definition definition) {
    Relation relation = definition.relation;
    if (definition.subsumptions.size() != 1
        || relation.equivalence()
        || !relation.choiceKeys().isEmpty()
        || !relation.latticeColumns().isEmpty()) {
      return null;
    }
    Subsumption only = definition.subsumptions.get(0);
    int column = onlyDifferentColumn(only);
    if (column < 0
        || only.body().size() != 1
        || !(only.body().get(0) instanceof Literal.Comparison test)
        || (test.comparator() != Comparator.LESS
            && test.comparator() != Comparator.LESS_OR_EQUAL)) {
      return null;
    }
    List<String> compared = List.of(name(test.left()), name(test.right()));
    String loser = name(only.dominated().terms().get(column));
    String winner = name(only.dominating().terms().get(column));
    BestByKey join =
        compared.equals(List.of(winner, loser))
            ? LEAST
            : compared.equals(List.of(loser, winner)) ? GREATEST : null;
    return join == null
        ? null
        : new Relation(
            relation.name(),
            relation.columns(),
            false,
            List.of(),
            List.of(new Relation.LatticeColumn(column, join)),
            relation.sizeLimit(),
            relation.location());
  }

  /** -1 unless the atoms hold only variables, each in one column, and differ in exactly one. */
  private static int onlyDifferentColumn(Subsumption subsumption) {
    Set<String> seen = new HashSet<>(Set.of(""));
    int different = -1;
    for (int column = 0; column < subsumption.dominated().terms().size(); column++) {
      String lower = name(subsumption.dominated().terms().get(column));
      String upper = name(subsumption.dominating().terms().get(column));
      if (!seen.add(lower) || (!lower.equals(upper) && (different >= 0 || !seen.add(upper)))) {
        return -1;
      }
      different = lower.equals(upper) ? different : column;
    }
    return different;
  }

  private static String name(Term term) {
    return term instanceof Term.Variable variable ? variable.name() : "";
  }
}
