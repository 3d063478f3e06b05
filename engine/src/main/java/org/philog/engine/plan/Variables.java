package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.core.Term;

/** Numbers a rule's variables, so that sets of them are bit sets. */
final class Variables {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  int number(String name) {
    Integer known = numbers.putIfAbsent(name, names.size());
    if (known != null) {
      return known;
    }
    names.add(name);
    return names.size() - 1;
  }

  /** The number of a term that is a variable, and otherwise -1. */
  int number(Term term) {
    return term instanceof Term.Variable variable ? number(variable.name()) : -1;
  }

  String name(int number) {
    return names.get(number);
  }

  int count() {
    return names.size();
  }

  /** A variable that no rule file can spell. */
  Term.Variable fresh() {
    return new Term.Variable(name(number("#" + names.size())));
  }

  BitSet of(Term term) {
    BitSet found = new BitSet();
    collect(term, found);
    return found;
  }

  BitSet of(List<Term> terms) {
    BitSet found = new BitSet();
    for (Term term : terms) {
      collect(term, found);
    }
    return found;
  }

  private void collect(Term term, BitSet found) {
    if (term instanceof Term.Variable variable) {
      found.set(number(variable.name()));
    }
    for (Term part : Terms.parts(term)) {
      collect(part, found);
    }
  }

  static boolean within(BitSet some, BitSet all) {
    for (int each = some.nextSetBit(0); each >= 0; each = some.nextSetBit(each + 1)) {
      if (!all.get(each)) {
        return false;
      }
    }
    return true;
  }

  static BitSet copy(BitSet set) {
    BitSet copy = new BitSet();
    copy.or(set);
    return copy;
  }

  static BitSet without(BitSet some, BitSet others) {
    BitSet rest = copy(some);
    rest.andNot(others);
    return rest;
  }
}
