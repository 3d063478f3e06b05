package org.philog.analysis.lsr.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Use;

/**
 * Finds the best few solutions for one loop. The work is bounded in three steps: a large loop first
 * tries fewer variables on each use, then keeps fewer partial solutions, and at last is left alone.
 */
public final class Search {
  /** A loop with more uses than this is not searched. */
  public static final int MAX_USES = 256;

  /** About so many pairs of a use and a variable are turned into formulae. */
  private static final int MAX_PAIRS = 2048;

  /** About so many pairs of a partial solution and a formula are priced. */
  private static final int MAX_TRIALS = 100_000;

  private static final int WIDEST_BEAM = 32;
  private static final int NARROWEST_BEAM = 6;
  private static final int BEST_FEW = 3;
  private static final double REGISTERS_FIRST = 100;

  private final Problem problem;
  private final Registers registers;
  private final List<Use> uses = new ArrayList<>();
  private final List<List<Formula>> formulae = new ArrayList<>();
  private final List<Solution> solutions = new ArrayList<>();
  private final Set<Set<Register>> variableSets = new HashSet<>();
  private boolean narrowed;

  public Search(Problem problem) {
    this.problem = problem;
    registers = new Registers(problem);
    orderUses();
    int trials = generate();
    int width = Math.max(NARROWEST_BEAM, Math.min(WIDEST_BEAM, MAX_TRIALS / Math.max(1, trials)));
    narrowed |= width < WIDEST_BEAM;
    collect(run(width, 0), BEST_FEW);
    collect(run(NARROWEST_BEAM, REGISTERS_FIRST), 1);
    solutions.sort(new Cheapest());
  }

  /** Comparisons go first: a variable that ends at zero shows its worth only there. */
  private void orderUses() {
    for (Use.Kind kind : List.of(Use.Kind.ZERO, Use.Kind.VALUE, Use.Kind.ADDRESS)) {
      for (Use use : problem.uses().all()) {
        if (use.kind() == kind) {
          uses.add(use);
        }
      }
    }
    for (Use use : problem.uses().all()) {
      if (!uses.contains(use)) {
        uses.add(use);
      }
    }
  }

  private int generate() {
    List<Linear> proposed = Variables.of(problem);
    int most = MAX_PAIRS / Math.max(1, uses.size());
    narrowed = proposed.size() > most;
    List<Register> shared = new ArrayList<>();
    for (int i = 0; i < proposed.size() && shared.size() < most; i++) {
      Register variable = registers.of(proposed.get(i));
      if (variable != null) {
        shared.add(variable);
      }
    }
    FormulaCosts costs = new FormulaCosts(problem, registers);
    int count = 0;
    for (Use use : uses) {
      List<Register> variables = new ArrayList<>(shared);
      Register own = narrowed ? registers.of(Variables.own(use)) : null;
      if (own != null && own.isVariable() && !shared.contains(own)) {
        variables.add(own);
      }
      List<Formula> found = Formulae.of(problem, registers, use, variables);
      for (Formula formula : found) {
        costs.price(use, formula);
      }
      formulae.add(found);
      count += found.size();
    }
    return count;
  }

  private Beam run(int width, double perRegister) {
    int iterations = problem.weights().iterations();
    Beam beam =
        new Beam(width, registers.count(), iterations, problem.pressure().spare(), perRegister);
    for (List<Formula> choices : formulae) {
      beam.extend(choices);
    }
    return beam;
  }

  /**
   * Solutions that differ only in their invariants are no real choice, so each has other variables.
   */
  private void collect(Beam beam, int wanted) {
    int found = 0;
    for (int rank = 0; rank < beam.size() && found < wanted; rank++) {
      List<Formula> chosen = beam.solution(rank);
      Set<Register> variables = new HashSet<>();
      for (Formula formula : chosen) {
        for (Register register : formula.charged) {
          if (register.isVariable()) {
            variables.add(register);
          }
        }
      }
      if (variableSets.add(variables)) {
        Solution solution = Solution.of(problem, uses, chosen);
        if (solution != null) {
          solutions.add(solution);
          found++;
        }
      } else if (wanted == 1) {
        return;
      }
    }
  }

  public Problem problem() {
    return problem;
  }

  /** In the order in which they were searched. */
  public List<Use> uses() {
    return uses;
  }

  /** All that were generated for the use with this place in {@link #uses}. */
  public List<Formula> formulae(int use) {
    return formulae.get(use);
  }

  /** The cheapest first. Empty if some use has no formula. */
  public List<Solution> solutions() {
    return solutions;
  }

  public boolean wasNarrowed() {
    return narrowed;
  }

  private final class Cheapest implements Comparator<Solution> {
    @Override
    public int compare(Solution left, Solution right) {
      return Double.compare(problem.total(left.cost()), problem.total(right.cost()));
    }
  }
}
