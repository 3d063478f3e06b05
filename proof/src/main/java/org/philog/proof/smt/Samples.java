package org.philog.proof.smt;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Values at which a formula is tried before it is solved. Most wrong claims about arithmetic fail
 * on small numbers or at the ends of the range, while a solver may search the bits for minutes.
 */
final class Samples {
  private static final long[] SMALL = {1, 2, -1, 0, 3, -2, 7, -5};
  private static final int KINDS = SMALL.length + 6;

  /** As many as there are kinds of integers. Most of them round when they are combined. */
  private static final double[] REALS = {
    1, 3, 0.1, 0, -7, 0.7, -0.0, 49, 1e30, -1e30, 1e-30, Double.MAX_VALUE, 1e-310, Double.NaN
  };

  private static final int DRAWS_FOR_A_KIND = 32;
  private static final int MOST_EVALUATED_TERMS = 20_000;

  private Samples() {}

  /**
   * Equations that give each variable a value at which the formula holds; null if no sample does.
   *
   * @param within the terms of the formula, as {@link Terms#within} lists them
   * @param solver answers commands of SMT-LIB
   */
  static @Nullable Term satisfying(Term formula, List<Term> within, UnaryOperator<String> solver) {
    List<Term> variables = within.stream().filter(term -> term.variable() != null).toList();
    if (variables.isEmpty() || within.stream().anyMatch(term -> term.function() != null)) {
      return null;
    }
    List<List<Term>> rows =
        rows(variables, within).stream().limit(MOST_EVALUATED_TERMS / within.size()).toList();
    String answer = solver.apply(Script.firstSatisfying(formula, variables, rows));
    if (!answer.matches("\\d{1,9}") || Integer.parseInt(answer) >= rows.size()) {
      return null;
    }
    List<Term> row = rows.get(Integer.parseInt(answer));
    return IntStream.range(0, row.size())
        .mapToObj(i -> variables.get(i).eq(row.get(i)))
        .reduce(formula.terms.truth(true), Term::and);
  }

  /** A constant for each variable in each row, the plainest first, and the same in every run. */
  private static Set<List<Term>> rows(List<Term> variables, List<Term> within) {
    boolean areFloats = within.stream().anyMatch(Nonlinear::isRounded);
    Map<Integer, List<Term>> constants =
        within.stream()
            .filter(term -> term.isConstant() && term.width() > 1)
            .collect(Collectors.groupingBy(Term::width));
    Random random = new Random(0);
    Set<List<Term>> rows = new LinkedHashSet<>();
    for (int draw = 0; draw < KINDS * DRAWS_FOR_A_KIND; draw++) {
      List<Term> row = new ArrayList<>();
      for (Term variable : variables) {
        int kind = random.nextInt(1 + draw / DRAWS_FOR_A_KIND);
        List<Term> own = constants.get(variable.width());
        if (own != null && kind > 2 && random.nextInt(4) == 0) {
          row.add(near(own.get(random.nextInt(own.size())), random));
        } else {
          row.add(areFloats ? real(variable, kind) : integer(variable, kind));
        }
      }
      rows.add(row);
    }
    return rows;
  }

  /** Conditions and exact divisions hold at the formula's own constants, or next to them. */
  private static Term near(Term constant, Random random) {
    return random.nextBoolean()
        ? constant.add(random.nextInt(3) - 1)
        : constant.multiply(constant.constant(-1));
  }

  private static Term real(Term variable, int kind) {
    return switch (variable.width()) {
      case Float.SIZE -> variable.constant(Float.floatToIntBits((float) REALS[kind]));
      case Double.SIZE -> variable.constant(Double.doubleToLongBits(REALS[kind]));
      default -> integer(variable, kind);
    };
  }

  private static Term integer(Term variable, int kind) {
    int width = variable.width();
    // A Boolean says that an input is poison or undef, which a solver finds at once.
    if (width == Term.BOOLEAN || kind < SMALL.length) {
      return variable.constant(width == Term.BOOLEAN ? 0 : SMALL[kind]);
    }
    BigInteger least = BigInteger.ONE.shiftLeft(width - 1);
    return variable.terms.constant(
        width,
        switch (kind - SMALL.length) {
          case 0 -> least;
          case 1 -> least.subtract(BigInteger.ONE);
          case 2 -> least.shiftRight(1);
          case 3 -> BigInteger.ONE.shiftLeft(width / 2);
          case 4 -> least.add(BigInteger.ONE);
          default -> BigInteger.valueOf(width - 1);
        });
  }
}
