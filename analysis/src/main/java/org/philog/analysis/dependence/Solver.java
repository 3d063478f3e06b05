package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refutes clauses over polynomials, by splitting them into linear cases.
 *
 * <p>This is where subscripts are delinearized. A distance {@code n * rows + rest} is split by
 * whether {@code rows} is -1, 0 or 1, where the product is linear, or is beyond those, where the
 * product is at least twice {@code n}. So no subscript is assumed to stay in its row: the cases in
 * which it leaves are refuted from the loops' bounds, or else they stand.
 */
final class Solver {
  /** Says that {@code low <= value <= high}. */
  record Between(Polynomial low, Polynomial value, Polynomial high) {}

  /** Clauses with several options beyond this many are left out. */
  private static final int MAX_CHOICES = 4;

  /** One question is given up after this many linear systems. */
  private static final int MAX_CASES = 128;

  private final List<Clause> choices = new ArrayList<>();
  private int cases;

  private Solver() {}

  /** True only if no integers satisfy all the clauses and ranges. */
  static boolean refutes(List<Clause> clauses, List<Between> ranges) {
    Solver solver = new Solver();
    List<Polynomial> known = new ArrayList<>();
    for (Clause clause : clauses) {
      if (clause.options().size() == 1) {
        known.add(clause.options().get(0));
      } else if (solver.choices.size() < MAX_CHOICES) {
        solver.choices.add(clause);
      }
    }
    return solver.refutesRanges(known, ranges);
  }

  /** Whether the goal follows from the facts and the definitions of the variables. */
  static boolean proves(List<Clause> facts, Polynomial low, Polynomial high) {
    Polynomial excess = low.minus(high).plus(-1);
    List<Clause> clauses =
        excess.constant() != null ? new ArrayList<>() : Clause.relevant(facts, excess.variables());
    clauses.add(new Clause(List.of(excess)));
    return refutes(clauses, List.of());
  }

  private boolean refutesRanges(List<Polynomial> known, List<Between> ranges) {
    if (ranges.isEmpty()) {
      return refutesChoices(known, 0);
    }
    Between range = ranges.get(0);
    List<Between> others = ranges.subList(1, ranges.size());
    Polynomial value = range.value();
    Variable size = rowSize(value);
    if (size == null) {
      return refutesRanges(
          with(known, value.minus(range.low()), range.high().minus(value)), others);
    }
    Polynomial row = Polynomial.of(size).times(Polynomial.of(value.content(size)));
    Polynomial rows = value.quotient(size);
    Polynomial rest = value.minus(row.times(rows));
    for (int exactly : new int[] {0, 1, -1}) {
      List<Between> parts = new ArrayList<>(others);
      parts.add(new Between(Polynomial.of(exactly), rows, Polynomial.of(exactly)));
      parts.add(new Between(range.low(), rest.plus(row.times(exactly)), range.high()));
      if (!refutesRanges(known, parts)) {
        return false;
      }
    }
    for (int rowSign : new int[] {1, -1}) {
      for (int side : new int[] {1, -1}) {
        Polynomial nearest = rest.plus(row.times(2L * side));
        Polynomial room =
            rowSign == side ? range.high().minus(nearest) : nearest.minus(range.low());
        Polynomial signed = rowSign > 0 ? row : row.times(-1).plus(-1);
        if (!refutesRanges(with(known, signed, rows.times(side).plus(-2), room), others)) {
          return false;
        }
      }
    }
    return true;
  }

  /** The factor of the most products, other than an iteration number if there is a choice. */
  private static @Nullable Variable rowSize(Polynomial value) {
    Map<Variable, Integer> scores = new LinkedHashMap<>();
    for (List<Variable> factors : value.terms.keySet()) {
      for (int i = 0; factors.size() > 1 && i < factors.size(); i++) {
        scores.merge(factors.get(i), factors.get(i).isCounter ? 0 : 1, Integer::sum);
      }
    }
    return scores.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  private boolean refutesChoices(List<Polynomial> known, int next) {
    if (++cases > MAX_CASES) {
      return false;
    }
    if (Elimination.refutes(known)) {
      return true;
    }
    if (next == choices.size()) {
      return false;
    }
    for (Polynomial option : choices.get(next).options()) {
      if (!refutesChoices(with(known, option), next + 1)) {
        return false;
      }
    }
    return true;
  }

  private static List<Polynomial> with(List<Polynomial> known, Polynomial... more) {
    List<Polynomial> all = new ArrayList<>(known);
    all.addAll(List.of(more));
    return all;
  }
}
