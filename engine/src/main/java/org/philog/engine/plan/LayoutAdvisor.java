package org.philog.engine.plan;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.table.Statistics;
import org.philog.engine.table.Table;

/**
 * Decides which column of a table, if any, to store as sets.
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

  /** Sets of this mean size are worth handing on whole. */
  private static final double LARGE_SET = 16;

  /** A key with its set takes the space of three or four rows. */
  private static final double LEAST_MEAN_SET = 2;

  private final Table table;
  private final Statistics statistics;
  private final List<Rule> rules;
  private final List<Rule> readers;
  private final Map<String, Table> tables;

  /**
   * @param rules those that derive the table
   * @param readers those of its stratum that read it and derive another
   */
  public LayoutAdvisor(
      Table table, List<Rule> rules, List<Rule> readers, Map<String, Table> tables) {
    this.readers = readers;
    this.table = table;
    this.statistics = table.statistics();
    this.rules = rules;
    this.tables = tables;
  }

  /** For a table of rows: the column to store as sets, or -1 to keep rows. */
  public int setColumn() {
    double[] scores = scores();
    double highest = 0;
    for (double score : scores) {
      highest = Math.max(highest, score);
    }
    // A change of layout costs, so a small table waits for the best column's sets to fill.
    return best(scores, table.storedRows() < PATIENCE ? 0.75 * highest : 0);
  }

  /** For a table whose sets have stayed small: a column with far larger ones, or -1. */
  public int betterSetColumn() {
    if (meanSetSize(table) >= 2 * LEAST_MEAN_SET) {
      return -1;
    }
    double[] scores = scores();
    int current = table.setColumn();
    int best = best(scores, 0);
    return best >= 0
            && (merit(scores, best) > merit(scores, current) || meanSetSize(table) < LEAST_MEAN_SET)
            && statistics.meanSetSize(best) > 3 * meanSetSize(table)
        ? best
        : -1;
  }

  /** Whether most sets of a table have one value, and it has too many keys to wait for more. */
  public boolean prefersRows() {
    return table.keys() > PATIENCE / 2
        && meanSetSize(table) < 0.75 * LEAST_MEAN_SET
        && statistics.span(table.setColumn()) >= Long.SIZE;
  }

  /**
   * For a table that is about to be filled: a column that a rule takes unchanged from the large
   * sets of a table with at least so many rows, or -1.
   */
  public int inheritedSetColumn(long leastRows) {
    for (Rule rule : rules) {
      if (isRecursive(rule)) {
        return -1;
      }
    }
    for (Rule rule : table.arity() > 1 ? rules : List.<Rule>of()) {
      for (Literal literal : rule.body()) {
        if (literal instanceof Literal.Atom atom
            && tableOf(atom).setColumn() >= 0
            && tableOf(atom).size() >= leastRows
            && meanSetSize(tableOf(atom)) >= LARGE_SET) {
          int column = columnOfSets(rule, atom);
          if (column >= 0) {
            return column;
          }
        }
      }
    }
    return -1;
  }

  /** The column of the head that takes an atom's sets whole, or -1. */
  private int columnOfSets(Rule rule, Literal.Atom atom) {
    for (int column = 0; column < table.arity(); column++) {
      if (rule.head().terms().get(column) instanceof Term.Variable variable
          && isStoredAsSets(atom, variable)
          && Terms.occurrences(rule.head().terms(), variable.name()) == 1
          && literalsWith(rule, variable) == 1) {
        return column;
      }
    }
    return -1;
  }

  private static int literalsWith(Rule rule, Term.Variable variable) {
    int count = 0;
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Atom atom) {
        count += Terms.occurrences(atom.terms(), variable.name());
      } else if (literal instanceof Literal.Comparison test) {
        count += Terms.occurrences(List.of(test.left(), test.right()), variable.name());
      } else if (literal instanceof Literal.Aggregate aggregate) {
        count += aggregate.outer().contains(variable.name()) ? 1 : 0;
      }
    }
    return count;
  }

  private static double meanSetSize(Table sets) {
    return sets.statistics().meanSetSize(sets.setColumn());
  }

  /** A column that holds one value scores nothing: each of its sets would be a row. */
  private double[] scores() {
    double[] scores = new double[table.arity()];
    for (int column = 0; scores.length > 1 && column < scores.length; column++) {
      for (Rule rule : statistics.isConstant(column) ? List.<Rule>of() : rules) {
        scores[column] += score(rule, column);
      }
      for (Rule reader : scores[column] > 0 ? readers : List.<Rule>of()) {
        scores[column] += scoreOfReader(reader, column);
      }
    }
    return scores;
  }

  private int best(double[] scores, double least) {
    boolean recursive = false;
    for (Rule rule : rules) {
      recursive |= isRecursive(rule);
    }
    int best = -1;
    for (int column = 0; column < scores.length; column++) {
      if (scores[column] > least
          && (best < 0 || merit(scores, column) >= merit(scores, best))
          && pays(column, recursive, scores[column] >= PASSES_THROUGH)) {
        best = column;
      }
    }
    return best;
  }

  /**
   * Large sets only settle near ties, since they gain nothing in a rule that must spell them out.
   * They count in powers of four: a young table says little about them.
   */
  private double merit(double[] scores, int column) {
    double fours = Math.floor(Math.log(Math.min(statistics.setSize(column), 256)) / Math.log(4));
    return scores[column] * (1 + fours / 4);
  }

  private boolean pays(int column, boolean recursive, boolean passesThrough) {
    if (passesThrough && statistics.span(column) < Long.SIZE) {
      return true;
    }
    // Values so far apart never share a word, and then sets take three times the space of rows.
    if (statistics.span(column) > SCATTERED * statistics.distinctValues(column)) {
      return false;
    }
    return (recursive || table.offersPerRow() >= 2)
        && statistics.setSize(column) >= (passesThrough ? 4 : 8)
        && statistics.meanSetSize(column) >= LEAST_MEAN_SET;
  }

  private Table tableOf(Literal.Atom atom) {
    return Objects.requireNonNull(tables.get(atom.relation()));
  }

  private boolean isRecursive(Rule rule) {
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Atom atom && !tableOf(atom).isFinished()) {
        return true;
      }
    }
    return false;
  }

  private double score(Rule rule, int column) {
    if (!(rule.head().terms().get(column) instanceof Term.Variable variable)) {
      return 0;
    }
    int atoms = 0;
    Literal.Atom source = null;
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Comparison test
          && (test.left() instanceof Term.Pack || test.right() instanceof Term.Pack)
          && mentions(List.of(test.left(), test.right()), variable)) {
        // A record that the rule takes apart is needed one at a time.
        return 0;
      }
      if (literal instanceof Literal.Atom atom && mentions(atom.terms(), variable)) {
        atoms++;
        source = atom;
      }
    }
    if (source == null) {
      return 0;
    }
    if (atoms == 1 && !tableOf(source).isFinished()) {
      return tableOf(source) == table
          ? PASSES_TO_ITSELF
          : isStoredAsSets(source, variable) ? 2 * PASSES_THROUGH : PASSES_THROUGH;
    }
    return isRecursive(rule) ? 0.1 : 0.01;
  }

  /** Sets also pay in a rule that hands them on. */
  private double scoreOfReader(Rule reader, int column) {
    for (Literal literal : reader.body()) {
      if (literal instanceof Literal.Atom atom
          && tableOf(atom) == table
          && atom.terms().get(column) instanceof Term.Variable variable
          && mentions(reader.head().terms(), variable)
          && literalsWith(reader, variable) == 1) {
        return isStoredAsSets(reader.head(), variable) ? PASSES_THROUGH : PASSES_THROUGH / 2;
      }
    }
    return 0;
  }

  private boolean isStoredAsSets(Literal.Atom atom, Term.Variable variable) {
    int column = tableOf(atom).setColumn();
    return column >= 0 && Terms.isVariable(atom.terms().get(column), variable.name());
  }

  private static boolean mentions(List<Term> terms, Term.Variable variable) {
    for (Term term : terms) {
      if (Terms.isVariable(term, variable.name())) {
        return true;
      }
    }
    return false;
  }
}
