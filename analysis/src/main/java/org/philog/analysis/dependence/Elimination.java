package org.philog.analysis.dependence;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refutes linear inequalities over the integers, by the exact steps and the real shadow of the
 * Omega test (Pugh, 1991). Each row is divided by the divisor of its coefficients and rounded,
 * which is the GCD test; equalities are substituted; other variables go by Fourier-Motzkin
 * elimination, which is the test of bounds. A product of variables counts as one more variable.
 */
final class Elimination {
  /** A system that grows past this many rows is not refuted. */
  private static final int MAX_ROWS = 400;

  /** Each row says that its first entry plus the others times their variables is not negative. */
  private List<BigInteger[]> rows = new ArrayList<>();

  private final int width;
  private BigInteger @Nullable [] equality;

  private Elimination(List<Polynomial> nonNegative) {
    Map<List<Variable>, Integer> columns = new HashMap<>();
    columns.put(List.of(), 0);
    for (Polynomial polynomial : nonNegative) {
      for (List<Variable> factors : polynomial.terms.keySet()) {
        columns.putIfAbsent(factors, columns.size());
      }
    }
    width = columns.size();
    for (Polynomial polynomial : nonNegative) {
      BigInteger[] row = new BigInteger[width];
      Arrays.fill(row, BigInteger.ZERO);
      polynomial.terms.forEach((factors, value) -> row[columns.getOrDefault(factors, 0)] = value);
      rows.add(row);
    }
  }

  /** True only if no integers make all of these non-negative. */
  static boolean refutes(List<Polynomial> nonNegative) {
    return new Elimination(nonNegative).run();
  }

  private boolean run() {
    while (tighten()) {
      if (equality != null) {
        substitute(equality.clone());
      } else if (rows.isEmpty() || !eliminate(cheapestColumn())) {
        return false;
      }
    }
    return true;
  }

  /** Keeps the strongest of parallel rows, and looks for an equality. False on a contradiction. */
  private boolean tighten() {
    Map<List<BigInteger>, BigInteger[]> strongest = new LinkedHashMap<>();
    for (BigInteger[] row : rows) {
      BigInteger divisor = BigInteger.ZERO;
      for (int c = 1; c < width && !divisor.equals(BigInteger.ONE); c++) {
        divisor = row[c].signum() == 0 ? divisor : divisor.gcd(row[c]);
      }
      if (divisor.signum() == 0) {
        if (row[0].signum() < 0) {
          return false;
        }
        continue;
      }
      for (int c = 0; c < width && !divisor.equals(BigInteger.ONE); c++) {
        row[c] = floorDivide(row[c], divisor);
      }
      strongest.merge(
          Arrays.asList(row).subList(1, width), row, (a, b) -> a[0].compareTo(b[0]) <= 0 ? a : b);
    }
    rows = new ArrayList<>(strongest.values());
    equality = null;
    for (BigInteger[] row : rows) {
      List<BigInteger> negated = new ArrayList<>(width);
      for (int c = 1; c < width; c++) {
        negated.add(row[c].signum() == 0 ? row[c] : row[c].negate());
      }
      BigInteger[] opposite = strongest.get(negated);
      int slack = opposite == null ? 1 : row[0].add(opposite[0]).signum();
      if (slack < 0) {
        return false;
      }
      equality = slack == 0 ? row : equality;
    }
    return true;
  }

  /**
   * Euclid's algorithm on the columns leaves a coefficient of 1 or -1, whose variable then goes.
   */
  private void substitute(BigInteger[] zero) {
    while (true) {
      int pivot = 0;
      for (int c = 1; c < width; c++) {
        if (zero[c].signum() != 0
            && (pivot == 0 || zero[c].abs().compareTo(zero[pivot].abs()) < 0)) {
          pivot = c;
        }
      }
      boolean isUnit = isUnit(zero[pivot]);
      for (int c = 0; c < width; c++) {
        BigInteger times = c == pivot ? BigInteger.ZERO : zero[c].divide(zero[pivot]);
        if (times.signum() != 0) {
          zero[c] = zero[c].subtract(times.multiply(zero[pivot]));
          for (BigInteger[] row : rows) {
            row[c] = row[c].subtract(times.multiply(row[pivot]));
          }
        }
      }
      if (isUnit) {
        for (BigInteger[] row : rows) {
          row[pivot] = BigInteger.ZERO;
        }
        return;
      }
    }
  }

  /** Prefers a variable whose elimination loses nothing: one side has only unit coefficients. */
  private int cheapestColumn() {
    int best = 0;
    long least = Long.MAX_VALUE;
    for (int c = 1; c < width; c++) {
      long lower = 0;
      long upper = 0;
      int lowerBits = 0;
      int upperBits = 0;
      for (BigInteger[] row : rows) {
        if (row[c].signum() > 0) {
          lower++;
          lowerBits = Math.max(lowerBits, row[c].bitLength() - 1);
        } else if (row[c].signum() < 0) {
          upper++;
          upperBits = Math.max(upperBits, row[c].negate().bitLength() - 1);
        }
      }
      long cost = ((long) Math.min(lowerBits, upperBits) << Integer.SIZE) + lower * upper;
      if (lower + upper > 0 && cost < least) {
        least = cost;
        best = c;
      }
    }
    return best;
  }

  private boolean eliminate(int column) {
    List<BigInteger[]> next = new ArrayList<>();
    for (BigInteger[] lower : rows) {
      if (lower[column].signum() == 0) {
        next.add(lower);
      } else if (lower[column].signum() > 0) {
        for (BigInteger[] upper : rows) {
          if (upper[column].signum() < 0) {
            next.add(cancel(lower, upper, column));
          }
        }
      }
      if (next.size() > MAX_ROWS) {
        return false;
      }
    }
    rows = next;
    return true;
  }

  private BigInteger[] cancel(BigInteger[] lower, BigInteger[] upper, int column) {
    BigInteger[] sum = new BigInteger[width];
    for (int c = 0; c < width; c++) {
      sum[c] = upper[c].multiply(lower[column]).subtract(lower[c].multiply(upper[column]));
    }
    return sum;
  }

  private static boolean isUnit(BigInteger value) {
    return value.abs().equals(BigInteger.ONE);
  }

  private static BigInteger floorDivide(BigInteger value, BigInteger positive) {
    return value.signum() == 0 ? value : value.subtract(value.mod(positive)).divide(positive);
  }
}
