package org.philog.engine.plan;

import java.util.List;
import java.util.Set;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.table.Statistics;
import org.philog.engine.table.Table;

/**
 * Decides whether a growing table should store a column as sets.
 *
 * <p>The rules say which column could move as whole sets, best of all one that passes from a
 * recursive atom to the head untouched. The rows say whether the sets are large enough to pay.
 */
public final class LayoutAdvisor {
  private static final double PASSES_THROUGH = 4;

  /**
   * Only then are the sets sure to be whole on both sides: another relation may be kept as rows.
   */
  private static final double PASSES_TO_ITSELF = 4 * PASSES_THROUGH;

  private static final double SCATTERED = 1 << 20;
  private static final int PATIENCE = 200_000;

  private LayoutAdvisor() {}

  /**
   * The column to store as sets, or -1 to keep rows.
   *
   * @param rules those that derive the table
   * @param growing the relations of its stratum
   */
  public static int setColumn(Table table, List<Rule> rules, Set<String> growing) {
    double[] scores = new double[table.arity()];
    double highest = 0;
    boolean recursive = false;
    for (Rule rule : rules) {
      recursive |= isRecursive(rule, growing);
      for (int column = 0; column < scores.length; column++) {
        scores[column] += score(rule, column, growing);
        highest = Math.max(highest, scores[column]);
      }
    }
    // The choice is final, so a small table waits for the best column's sets to fill.
    double least = table.storedRows() < PATIENCE ? 0.75 * highest : 0;
    int best = -1;
    for (int column = 0; scores.length > 1 && column < scores.length; column++) {
      if (scores[column] > least
          && (best < 0 || scores[column] >= scores[best])
          && pays(table, column, recursive, scores[column] >= PASSES_THROUGH)) {
        best = column;
      }
    }
    return best;
  }

  private static boolean pays(Table table, int column, boolean recursive, boolean passesThrough) {
    Statistics statistics = table.statistics();
    if (passesThrough && statistics.span(column) < Long.SIZE) {
      return true;
    }
    // Values so far apart never share a word, and then sets take three times the space of rows.
    if (statistics.span(column) > SCATTERED * statistics.distinctValues(column)) {
      return false;
    }
    return (recursive || table.offersPerRow() >= 2)
        && statistics.setSize(column) >= (passesThrough ? 4 : 8);
  }

  private static boolean isRecursive(Rule rule, Set<String> growing) {
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Atom atom && growing.contains(atom.relation())) {
        return true;
      }
    }
    return false;
  }

  private static double score(Rule rule, int column, Set<String> growing) {
    if (!(rule.head().terms().get(column) instanceof Term.Variable variable)) {
      return 0;
    }
    int atoms = 0;
    boolean fromRecursion = false;
    boolean fromItself = false;
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Comparison test
          && (test.left() instanceof Term.Pack || test.right() instanceof Term.Pack)
          && mentions(List.of(test.left(), test.right()), variable)) {
        // A record that the rule takes apart is needed one at a time.
        return 0;
      }
      if (literal instanceof Literal.Atom atom && mentions(atom.terms(), variable)) {
        atoms++;
        fromRecursion |= growing.contains(atom.relation());
        fromItself |= atom.relation().equals(rule.head().relation());
      }
    }
    if (atoms == 0) {
      return 0;
    }
    if (fromRecursion && atoms == 1) {
      return fromItself ? PASSES_TO_ITSELF : PASSES_THROUGH;
    }
    return isRecursive(rule, growing) ? 0.1 : 0.01;
  }

  private static boolean mentions(List<Term> terms, Term.Variable variable) {
    for (Term term : terms) {
      if (term instanceof Term.Variable other && other.name().equals(variable.name())) {
        return true;
      }
    }
    return false;
  }
}
