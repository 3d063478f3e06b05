package org.philog.ir.fold;

import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * A floating-point number of unlimited precision and range: {@code significand * 2^exponent}, with
 * a sign, or an infinity, or NaN.
 *
 * <p>Sums, products and remainders are exact. Quotients and roots have more digits than any format,
 * the last of which is 1 if any that follow are, so rounding them once more gives the right result.
 */
record Real(Kind kind, boolean negative, BigInteger significand, int exponent) {
  enum Kind {
    FINITE,
    INFINITE,
    NAN
  }

  static final Real NAN = new Real(Kind.NAN, false, BigInteger.ONE, 0);

  /** Above fp128's 113 by more than the two bits that rounding looks at. */
  private static final int INEXACT_BITS = 120;

  static Real finite(boolean negative, BigInteger significand, int exponent) {
    return new Real(Kind.FINITE, negative, significand, exponent);
  }

  static Real infinity(boolean negative) {
    return new Real(Kind.INFINITE, negative, BigInteger.ONE, 0);
  }

  static Real of(BigInteger integer) {
    return finite(integer.signum() < 0, integer.abs(), 0);
  }

  boolean isNaN() {
    return kind == Kind.NAN;
  }

  boolean isInfinite() {
    return kind == Kind.INFINITE;
  }

  boolean isZero() {
    return significand.signum() == 0;
  }

  Real negate() {
    return new Real(kind, !negative, significand, exponent);
  }

  Real add(Real other) {
    if (isNaN() || other.isNaN()) {
      return NAN;
    }
    if (isInfinite()) {
      return other.isInfinite() && negative != other.negative ? NAN : this;
    }
    if (other.isInfinite()) {
      return other;
    }
    int unit = Math.min(exponent, other.exponent);
    BigInteger sum = inUnits(unit).add(other.inUnits(unit));
    return finite(sum.signum() < 0 || (negative && other.negative), sum.abs(), unit);
  }

  Real multiply(Real other) {
    boolean sign = negative != other.negative;
    if (isNaN() || other.isNaN()) {
      return NAN;
    }
    if (isInfinite() || other.isInfinite()) {
      return isZero() || other.isZero() ? NAN : infinity(sign);
    }
    return finite(sign, significand.multiply(other.significand), exponent + other.exponent);
  }

  Real divide(Real other) {
    boolean sign = negative != other.negative;
    if (isNaN()
        || other.isNaN()
        || (isInfinite() && other.isInfinite())
        || (isZero() && other.isZero())) {
      return NAN;
    }
    if (isInfinite() || other.isZero()) {
      return infinity(sign);
    }
    if (other.isInfinite()) {
      return finite(sign, BigInteger.ZERO, 0);
    }
    int extra = INEXACT_BITS + other.significand.bitLength();
    BigInteger[] parts = significand.shiftLeft(extra).divideAndRemainder(other.significand);
    return finite(sign, withSticky(parts), exponent - other.exponent - extra);
  }

  /** As C's {@code fmod}: the result has this number's sign. */
  Real remainder(Real other) {
    if (kind != Kind.FINITE || other.isNaN() || other.isZero()) {
      return NAN;
    }
    if (other.isInfinite()) {
      return this;
    }
    int unit = Math.min(exponent, other.exponent);
    return finite(negative, inUnits(unit).remainder(other.inUnits(unit)).abs(), unit);
  }

  Real squareRoot() {
    if (negative && !isZero()) {
      return NAN;
    }
    if (kind != Kind.FINITE) {
      return this;
    }
    int extra = 2 * INEXACT_BITS + (exponent & 1);
    BigInteger[] parts = significand.shiftLeft(extra).sqrtAndRemainder();
    return finite(negative, withSticky(parts), (exponent - extra) / 2);
  }

  /** The multiple of {@code 2^unit} that the mode picks. A zero result keeps the sign. */
  Real round(int unit, RoundingMode mode) {
    if (kind != Kind.FINITE) {
      return this;
    }
    int dropped = unit - exponent;
    BigInteger kept = significand.shiftRight(dropped);
    if (dropped <= 0 || isZero()) {
      return finite(negative, kept, unit);
    }
    int lowest = significand.getLowestSetBit();
    boolean half = significand.testBit(dropped - 1);
    boolean away =
        switch (mode) {
          case HALF_EVEN -> half && (lowest < dropped - 1 || kept.testBit(0));
          case HALF_UP -> half;
          case FLOOR -> negative && lowest < dropped;
          case CEILING -> !negative && lowest < dropped;
          case DOWN -> false;
          default -> throw new IllegalArgumentException("no operation rounds " + mode);
        };
    return finite(negative, away ? kept.add(BigInteger.ONE) : kept, unit);
  }

  /** A finite number without its fraction. */
  BigInteger truncate() {
    return round(0, RoundingMode.DOWN).inUnits(0);
  }

  /** The order of two numbers that are not NaN. The two zeros are equal. */
  int order(Real other) {
    Real difference = add(other.negate());
    return difference.isNaN() || difference.isZero() ? 0 : difference.negative ? -1 : 1;
  }

  private BigInteger inUnits(int unit) {
    BigInteger magnitude = significand.shiftLeft(exponent - unit);
    return negative ? magnitude.negate() : magnitude;
  }

  private static BigInteger withSticky(BigInteger[] resultAndRest) {
    return resultAndRest[1].signum() == 0 ? resultAndRest[0] : resultAndRest[0].setBit(0);
  }
}
