package org.philog.proof.smt;

import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Theorems about products, quotients and remainders, each true of all values. A solver that works
 * on bits runs out of time before it finds that {@code x * y / y} is {@code x}.
 */
final class Nonlinear {
  private static final Set<String> DIVISIONS = Set.of("bvudiv", "bvurem", "bvsdiv", "bvsrem");
  private static final Set<String> ROUNDED =
      Set.of("fp.add", "fp.sub", "fp.mul", "fp.div", "fp.fma", "fp.sqrt");

  private Nonlinear() {}

  /** Whether its circuit is too large to search, as that of a float's rounding is too. */
  static boolean isHard(Term term) {
    boolean isProduct = term.operator.equals("bvmul") && !term.second().isConstant();
    return isRounded(term)
        || (term.width() > Byte.SIZE && (isProduct || DIVISIONS.contains(term.operator)));
  }

  static boolean isRounded(Term term) {
    return ROUNDED.contains(term.operator);
  }

  /** A simpler term of the same value, or null. */
  static @Nullable Term simplify(String operator, Term a, Term b) {
    return switch (operator) {
      case "bvmul" -> product(a, b);
      case "bvsub" -> b.operator.equals("bvmul") ? rest(a, b) : null;
      case "bvudiv", "bvsdiv" -> quotient(operator, a, b);
      case "bvurem", "bvsrem" -> remainder(operator, a, b);
      default -> null;
    };
  }

  private static @Nullable Term product(Term a, Term b) {
    if (isPowerOfTwo(a) || isPowerOfTwo(b)) {
      return isPowerOfTwo(b) ? a.apply("bvshl", b.second()) : b.apply("bvshl", a.second());
    }
    // One order for the factors, with a constant last, makes equal products one term.
    boolean isSwapped = a.isConstant() == b.isConstant() ? a.id > b.id : a.isConstant();
    return isSwapped ? b.multiply(a) : null;
  }

  /** {@code a - a / b * b} is the remainder. */
  private static @Nullable Term rest(Term a, Term product) {
    for (Term factor : product.arguments) {
      if (factor.operator.endsWith("div")
          && factor.arguments.equals(List.of(a, other(product, factor)))) {
        return a.apply(factor.operator.replace("div", "rem"), factor.second());
      }
    }
    return null;
  }

  private static @Nullable Term quotient(String operator, Term a, Term b) {
    if (operator.equals("bvudiv") && isPowerOfTwo(b)) {
      return b.eq(0).select(b.constant(-1), a.apply("bvlshr", b.second()));
    }
    if (a.equals(b)) {
      return b.eq(0).select(b.constant(-1), b.constant(1));
    }
    if (a.operator.equals(operator) && isPositive(b) && isPositive(a.second())) {
      BigInteger both = b.value().multiply(a.second().value());
      return both.bitLength() < b.width()
          ? a.first().apply(operator, b.terms.constant(b.width(), both))
          : null;
    }
    return null;
  }

  private static @Nullable Term remainder(String operator, Term a, Term b) {
    if (operator.equals("bvurem") && isPowerOfTwo(b)) {
      return a.and(b.add(-1));
    }
    if (a.equals(b)) {
      return b.constant(0);
    }
    return a.operator.equals(operator) && a.second().equals(b) ? a : null;
  }

  /** What holds of a term under conditions, which a solver can use once it is told. */
  static Term lemma(Term term) {
    Term lemma = term.terms.truth(true);
    if (!DIVISIONS.contains(term.operator)) {
      return lemma;
    }
    Term a = term.first();
    Term b = term.second();
    if (term.operator.equals("bvurem")) {
      lemma = b.eq(0).or(term.ult(b)).and(a.ult(b).implies(term.eq(a)));
    }
    if (a.operator.equals("bvmul") && a.arguments.contains(b)) {
      Term wraps = a.first().overflows("bvmul", a.second(), term.operator.startsWith("bvs"));
      Term exact = term.operator.endsWith("div") ? other(a, b) : b.constant(0);
      lemma = lemma.and(wraps.or(b.eq(0)).or(term.eq(exact)));
    }
    return lemma;
  }

  /** Whether it is {@code 1 << n}, which is zero for a large n. */
  private static boolean isPowerOfTwo(Term term) {
    return term.operator.equals("bvshl") && term.first().equals(term.constant(1));
  }

  private static boolean isPositive(Term term) {
    return term.isConstant() && term.signedValue().signum() > 0;
  }

  private static Term other(Term product, Term factor) {
    return product.first().equals(factor) ? product.second() : product.first();
  }
}
