package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Says that at least one of some polynomials is not negative. */
record Clause(List<Polynomial> options) {
  static Clause atMost(Polynomial low, Polynomial high) {
    return new Clause(List.of(high.minus(low)));
  }

  static Clause less(Polynomial low, Polynomial high) {
    return atMost(low.plus(1), high);
  }

  void addVariablesTo(Set<Variable> variables) {
    for (Polynomial option : options) {
      variables.addAll(option.variables());
    }
  }

  boolean mentions(Set<Variable> variables) {
    for (Polynomial option : options) {
      if (!Collections.disjoint(variables, option.variables())) {
        return true;
      }
    }
    return false;
  }

  Clause withTwins(Predicate<Variable> changes) {
    return new Clause(options.stream().map(option -> option.withTwins(changes)).toList());
  }

  /**
   * Those of the facts, and of the variables' definitions, that a chain of shared variables links
   * to the seeds.
   */
  static List<Clause> relevant(List<Clause> facts, Set<Variable> seeds) {
    Set<Variable> linked = new LinkedHashSet<>(seeds);
    Set<Variable> defined = new LinkedHashSet<>(seeds);
    Set<Clause> candidates = new LinkedHashSet<>(facts);
    for (Clause fact : facts) {
      fact.addVariablesTo(defined);
    }
    List<Variable> pending = new ArrayList<>(defined);
    while (!pending.isEmpty()) {
      for (Clause clause : pending.remove(pending.size() - 1).definition) {
        candidates.add(clause);
        for (Polynomial option : clause.options) {
          for (Variable variable : option.variables()) {
            if (defined.add(variable)) {
              pending.add(variable);
            }
          }
        }
      }
    }
    List<Clause> chosen = new ArrayList<>();
    for (int before = -1; before < chosen.size(); ) {
      before = chosen.size();
      for (var rest = candidates.iterator(); rest.hasNext(); ) {
        Clause clause = rest.next();
        if (clause.mentions(linked)) {
          clause.addVariablesTo(linked);
          chosen.add(clause);
          rest.remove();
        }
      }
    }
    return chosen;
  }
}
