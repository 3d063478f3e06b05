package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;

/**
 * A relation for the values that some of its columns are asked about.
 *
 * @param context 0 for the copy that uses share, and another number for one use's own
 */
record MagicCopy(Clauses of, int context, List<Integer> bound) {
  static final String DEMAND = "demand for ";

  /** Such as {@code reach[bf]}, with a letter for each column that is bound or free. */
  String name() {
    StringBuilder name = new StringBuilder(of.name()).append('[');
    for (int column = 0; column < of.relation.arity(); column++) {
      name.append(bound.contains(column) ? 'b' : 'f');
    }
    return name.append(']').append(context == 0 ? "" : context).toString();
  }

  /** The name of the relation of those values. */
  String demand() {
    return DEMAND + name();
  }

  Literal.Atom demandFor(Literal.Atom atom) {
    List<Term> terms = new ArrayList<>();
    for (int column : bound) {
      terms.add(atom.terms().get(column));
    }
    return new Literal.Atom(demand(), terms);
  }
}
