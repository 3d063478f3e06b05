package org.philog.analysis.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.analysis.dependence.Solver.Between;

/** Compares refutations with a search of all the points of a small box. */
class SolverTest {
  private static final int REACH = 3;
  private static final int SIDE = 2 * REACH + 1;

  private final List<Variable> variables =
      List.of(
          new Variable(0, null, false), new Variable(2, null, true), new Variable(4, null, true));

  @Test
  void refutesOnlyWhatHasNoSolutionAndMostOfThat() {
    int unsolvable = 0;
    int refuted = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      List<Clause> clauses = new ArrayList<>();
      for (int k = random.nextInt(4); k > 0; k--) {
        clauses.add(
            new Clause(
                random.nextInt(4) == 0
                    ? List.of(linear(random), linear(random))
                    : List.of(linear(random))));
      }
      for (Variable variable : variables) {
        clauses.add(Clause.atMost(Polynomial.of(-REACH), Polynomial.of(variable)));
        clauses.add(Clause.atMost(Polynomial.of(variable), Polynomial.of(REACH)));
      }
      Polynomial value = linear(random);
      if (random.nextBoolean()) {
        value = value.plus(Polynomial.of(variables.get(0)).times(linear(random)));
      }
      Between range = new Between(Polynomial.ZERO, value, Polynomial.of(random.nextInt(2)));
      boolean isRefuted = Solver.refutes(clauses, List.of(range));
      clauses.add(Clause.atMost(range.low(), value));
      clauses.add(Clause.atMost(value, range.high()));
      boolean isSolvable = isSolvable(clauses);
      assertThat(isRefuted && isSolvable).as("seed %d", seed).isFalse();
      unsolvable += isSolvable ? 0 : 1;
      refuted += isRefuted ? 1 : 0;
    }
    assertThat(unsolvable).isGreaterThan(100);
    assertThat(refuted).isGreaterThan(unsolvable / 3);
  }

  private Polynomial linear(Random random) {
    Polynomial sum = Polynomial.of(random.nextInt(21) - 12L);
    for (Variable variable : variables) {
      sum = sum.plus(Polynomial.of(variable).times(random.nextInt(13) - 6L));
    }
    return sum;
  }

  private static boolean isSolvable(List<Clause> clauses) {
    for (int p = 0; p < SIDE * SIDE * SIDE; p++) {
      int[] point = {p % SIDE - REACH, p / SIDE % SIDE - REACH, p / SIDE / SIDE - REACH};
      if (clauses.stream().allMatch(c -> c.options().stream().anyMatch(o -> at(o, point) >= 0))) {
        return true;
      }
    }
    return false;
  }

  private static long at(Polynomial polynomial, int[] point) {
    long sum = 0;
    for (var term : polynomial.terms.entrySet()) {
      BigInteger coefficient = term.getValue();
      long product = coefficient.longValueExact();
      for (Variable factor : term.getKey()) {
        product *= point[factor.id / 2];
      }
      sum += product;
    }
    return sum;
  }
}
