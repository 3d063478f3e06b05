package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.flow.Loop;

/**
 * Folds sums and products. In canonical form neither nests in itself, like terms are merged, a
 * constant factor is spread over a sum, and the recurrence of the latest loop absorbs every operand
 * that is invariant in that loop. All of it holds in wrapping arithmetic, so it needs no flags.
 */
final class Polynomials {
  /** Recurrences whose product would pass this degree stay a product. */
  private static final int MAX_DEGREE = 16;

  /** So do recurrences whose sizes multiply to more than this. */
  private static final int MAX_PRODUCT_WORK = 4096;

  private final Algebra algebra;

  Polynomials(Algebra algebra) {
    this.algebra = algebra;
  }

  Expr sum(List<Expr> operands) {
    int width = operands.get(0).width();
    Bits constant = Bits.zero(width);
    Map<Expr, Bits> coefficients = new LinkedHashMap<>();
    for (Expr term : flatten(Kind.ADD, operands)) {
      if (term instanceof Constant number) {
        constant = constant.add(number.value());
        continue;
      }
      Bits coefficient = Bits.one(width);
      Expr rest = term;
      if (term.kind() == Kind.MULTIPLY && term.operand(0) instanceof Constant factor) {
        coefficient = factor.value();
        List<Expr> others = term.operands().subList(1, term.operands().size());
        rest = others.size() == 1 ? others.get(0) : algebra.node(Kind.MULTIPLY, width, others);
      }
      Bits before = coefficients.get(rest);
      coefficients.put(rest, before == null ? coefficient : before.add(coefficient));
    }
    List<Expr> terms = new ArrayList<>();
    for (Map.Entry<Expr, Bits> entry : coefficients.entrySet()) {
      if (!entry.getValue().isZero()) {
        terms.add(scale(entry.getKey(), entry.getValue()));
      }
    }
    if (!constant.isZero() || terms.isEmpty()) {
      terms.add(algebra.constant(constant));
    }
    Loop loop = latestLoop(terms);
    return loop == null || terms.size() == 1
        ? algebra.sortedNode(Kind.ADD, flatten(Kind.ADD, terms))
        : sumInLoop(terms, loop);
  }

  private Expr sumInLoop(List<Expr> terms, Loop loop) {
    List<List<Expr>> columns = new ArrayList<>();
    List<Expr> varying = new ArrayList<>();
    for (Expr term : terms) {
      boolean evolves = term instanceof Recurrence recurrence && recurrence.loop() == loop;
      if (!evolves && !term.isInvariantIn(loop)) {
        varying.add(term);
        continue;
      }
      List<Expr> coefficients = evolves ? term.operands() : List.of(term);
      for (int i = 0; i < coefficients.size(); i++) {
        column(columns, i).add(coefficients.get(i));
      }
    }
    Expr merged = recurrenceOfSums(columns, loop);
    varying.add(merged);
    return merged instanceof Recurrence recurrence && recurrence.loop() == loop
        ? algebra.sortedNode(Kind.ADD, varying)
        : algebra.add(varying);
  }

  Expr product(List<Expr> operands) {
    Bits constant = Bits.one(operands.get(0).width());
    List<Expr> factors = new ArrayList<>();
    for (Expr factor : flatten(Kind.MULTIPLY, operands)) {
      if (factor instanceof Constant number) {
        constant = constant.multiply(number.value());
      } else {
        factors.add(algebra.toInteger(factor));
      }
    }
    if (factors.isEmpty() || constant.isZero()) {
      return algebra.constant(constant);
    }
    if (factors.size() == 1) {
      return scale(factors.get(0), constant);
    }
    if (!constant.isOne()) {
      factors.add(algebra.constant(constant));
    }
    Loop loop = latestLoop(factors);
    return loop == null ? algebra.sortedNode(Kind.MULTIPLY, factors) : productInLoop(factors, loop);
  }

  /** A constant times an expression that has no constant factor. */
  private Expr scale(Expr expr, Bits factor) {
    if (factor.isOne()) {
      return expr;
    }
    Expr constant = algebra.constant(factor);
    if (expr.kind() == Kind.ADD || expr instanceof Recurrence) {
      return distribute(constant, expr);
    }
    if (expr.kind() == Kind.MULTIPLY || expr.isPointer()) {
      return product(List.of(constant, expr));
    }
    return algebra.node(Kind.MULTIPLY, expr.width(), List.of(constant, expr));
  }

  private Expr distribute(Expr factor, Expr over) {
    List<Expr> scaled = new ArrayList<>();
    for (Expr operand : over.operands()) {
      scaled.add(algebra.multiply(factor, operand));
    }
    return algebra.rebuild(over, scaled);
  }

  private Expr productInLoop(List<Expr> factors, Loop loop) {
    factors.sort(Order.CANONICAL);
    List<Expr> invariant = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    Expr merged = null;
    for (Expr factor : factors) {
      if (factor.isInvariantIn(loop)) {
        invariant.add(factor);
      } else if (!(factor instanceof Recurrence recurrence) || recurrence.loop() != loop) {
        others.add(factor);
      } else if (merged == null) {
        merged = factor;
      } else if (merged instanceof Recurrence left && left.loop() == loop && fits(left, factor)) {
        merged = multiplyRecurrences(left, recurrence);
      } else {
        others.add(factor);
      }
    }
    if (merged instanceof Recurrence recurrence && recurrence.loop() == loop) {
      merged = invariant.isEmpty() ? merged : distribute(algebra.multiply(invariant), merged);
      invariant.clear();
    }
    if (merged != null) {
      others.add(merged);
    }
    if (merged instanceof Recurrence recurrence && recurrence.loop() == loop) {
      return algebra.sortedNode(Kind.MULTIPLY, others);
    }
    // Wrapping cancelled every step, so the operands that are left may fold in other ways.
    others.addAll(invariant);
    return algebra.multiply(others);
  }

  private static boolean fits(Expr left, Expr right) {
    return left.operands().size() + right.operands().size() - 2 <= MAX_DEGREE
        && (long) left.size() * right.size() <= MAX_PRODUCT_WORK;
  }

  /** Uses {@code C(k,i) C(k,j) = sum over n of C(n,i) C(i,n-j) C(k,n)}. */
  private Expr multiplyRecurrences(Recurrence left, Recurrence right) {
    List<List<Expr>> columns = new ArrayList<>();
    for (int i = 0; i < left.operands().size(); i++) {
      for (int j = 0; j < right.operands().size(); j++) {
        Expr pair = algebra.multiply(left.operand(i), right.operand(j));
        for (int n = Math.max(i, j); n <= i + j; n++) {
          Expr weight = algebra.constant(left.width(), choose(n, i) * choose(i, n - j));
          column(columns, n).add(algebra.multiply(weight, pair));
        }
      }
    }
    return recurrenceOfSums(columns, left.loop());
  }

  private static long choose(int n, int k) {
    long result = 1;
    for (int i = 0; i < k; i++) {
      result = result * (n - i) / (i + 1);
    }
    return result;
  }

  Expr atIteration(Recurrence recurrence, Expr iteration) {
    List<Expr> terms = new ArrayList<>();
    terms.add(recurrence.start());
    for (int k = 1; k < recurrence.operands().size(); k++) {
      terms.add(
          algebra.multiply(recurrence.operand(k), binomial(iteration, k, recurrence.width())));
    }
    return algebra.add(terms);
  }

  /**
   * {@code C(n,k)} in {@code width} bits. The odd part of {@code k!} has an inverse; its factors of
   * two are divided out of a product that is computed with as many more bits.
   */
  private Expr binomial(Expr n, int k, int width) {
    int twos = 0;
    Bits odd = Bits.one(width);
    for (int i = 2; i <= k; i++) {
      twos += Integer.numberOfTrailingZeros(i);
      odd = odd.multiply(Bits.of(width, i >> Integer.numberOfTrailingZeros(i)));
    }
    Expr wide = algebra.resize(n, width + twos, false);
    List<Expr> falling = new ArrayList<>();
    for (int i = 0; i < k; i++) {
      falling.add(algebra.add(wide, -i));
    }
    Expr power = algebra.constant(Bits.powerOfTwo(width + twos, twos));
    Expr quotient = algebra.divide(algebra.multiply(falling), power);
    return algebra.multiply(
        algebra.constant(odd.inverse()), algebra.resize(quotient, width, false));
  }

  private Expr recurrenceOfSums(List<List<Expr>> columns, Loop loop) {
    List<Expr> coefficients = new ArrayList<>();
    for (List<Expr> column : columns) {
      coefficients.add(algebra.add(column));
    }
    return algebra.recurrence(coefficients, loop);
  }

  private static List<Expr> column(List<List<Expr>> columns, int index) {
    while (columns.size() <= index) {
      columns.add(new ArrayList<>());
    }
    return columns.get(index);
  }

  private static @Nullable Loop latestLoop(List<Expr> operands) {
    Loop latest = null;
    for (Expr operand : operands) {
      if (operand instanceof Recurrence recurrence
          && (latest == null || recurrence.loop().header().order() > latest.header().order())) {
        latest = recurrence.loop();
      }
    }
    return latest;
  }

  static List<Expr> flatten(Kind kind, List<Expr> operands) {
    List<Expr> flat = new ArrayList<>();
    for (Expr operand : operands) {
      if (operand.kind() == kind) {
        flat.addAll(operand.operands());
      } else {
        flat.add(operand);
      }
    }
    return flat;
  }
}
