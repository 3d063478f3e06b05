package org.philog.proof.smt;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Prints a query in SMT-LIB. Every name in it is made here, so no user's text reaches the solver.
 */
final class Script {
  private Script() {}

  /** Asserts the formula for all values of {@code bound}, and names probe number n {@code pn}. */
  static String of(Term formula, List<Term> bound, List<Term> probes) {
    List<Term> roots = new ArrayList<>(probes);
    roots.add(formula);
    StringBuilder text = new StringBuilder();
    Set<String> functions = new HashSet<>();
    Set<Term> isBound = new HashSet<>(bound);
    for (Term term : Terms.within(roots)) {
      if (term.variable() != null && !isBound.contains(term)) {
        text.append("(declare-const " + name(term) + " " + sort(term) + ")\n");
      } else if (term.function() != null && functions.add(term.operator)) {
        text.append("(declare-fun " + term.operator + " (");
        term.arguments.forEach(argument -> text.append(sort(argument)).append(' '));
        text.append(") " + sort(term) + ")\n");
      }
    }
    StringBuilder equations = new StringBuilder("(and true");
    for (int i = 0; i < probes.size(); i++) {
      text.append("(declare-const p" + i + " " + sort(probes.get(i)) + ")\n");
      equations.append(" (= p" + i + " " + name(probes.get(i)) + ")");
    }
    text.append("(assert ");
    appendShared(text, probes, equations + ")");
    text.append(")\n(assert ");
    if (!bound.isEmpty()) {
      text.append("(forall (");
      bound.forEach(term -> text.append("(" + name(term) + " " + sort(term) + ")"));
      text.append(") ");
    }
    appendShared(text, List.of(formula), name(formula));
    return text.append(bound.isEmpty() ? ")\n" : "))\n").toString();
  }

  /**
   * Asks for the number of the first row of values at which a formula holds. Each row repeats the
   * formula, since Z3 4.8 takes exponential time to define a function with many an {@code ite}.
   */
  static String firstSatisfying(Term formula, List<Term> variables, List<List<Term>> rows) {
    StringBuilder body = new StringBuilder();
    appendShared(body, List.of(formula), name(formula));
    StringBuilder text = new StringBuilder("(simplify ");
    for (int row = 0; row < rows.size(); row++) {
      text.append("(ite (let (");
      for (int i = 0; i < variables.size(); i++) {
        text.append("(" + name(variables.get(i)) + " " + name(rows.get(row).get(i)) + ")");
      }
      text.append(") ").append(body).append(") ").append(row).append(' ');
    }
    return text.append("(- 1)").append(")".repeat(rows.size() + 1)).toString();
  }

  private static void appendShared(StringBuilder text, List<Term> roots, String body) {
    int open = 0;
    for (Term term : Terms.within(roots)) {
      if (!term.arguments.isEmpty()) {
        text.append("(let ((").append(name(term)).append(" (").append(operator(term));
        term.arguments.forEach(argument -> text.append(' ').append(name(argument)));
        text.append(")))\n");
        open++;
      }
    }
    text.append(body).append(")".repeat(open));
  }

  private static String operator(Term term) {
    if (!term.operator.equals("extract")) {
      return term.operator;
    }
    int low = term.number.intValue();
    return "(_ extract " + (low + term.width() - 1) + " " + low + ")";
  }

  private static String name(Term term) {
    if (term.isConstant()) {
      return term.width() == Term.BOOLEAN
          ? String.valueOf(term.isTrue())
          : "(_ bv" + term.number + " " + term.width() + ")";
    }
    return term.variable() == null && term.arguments.isEmpty() ? term.operator : "t" + term.id;
  }

  private static String sort(Term term) {
    return term.width() == Term.BOOLEAN ? "Bool" : "(_ BitVec " + term.width() + ")";
  }
}
