package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Term;

/** A relation with values for some columns. With all of them, it is a fact. */
record Pattern(String relation, long[] values, BitSet known) {
  static Pattern fact(String relation, long[] values) {
    BitSet all = new BitSet();
    all.set(0, values.length);
    return new Pattern(relation, values, all);
  }

  /** The variable that holds a column's value when a rule is run backwards. */
  static Term.Variable input(int column) {
    return new Term.Variable("#column" + column);
  }

  static List<Term> inputs(int arity) {
    List<Term> inputs = new ArrayList<>();
    for (int column = 0; column < arity; column++) {
      inputs.add(input(column));
    }
    return inputs;
  }
}
