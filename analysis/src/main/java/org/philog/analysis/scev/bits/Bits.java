package org.philog.analysis.scev.bits;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An immutable integer of a fixed width, whose arithmetic wraps. It has no sign of its own: methods
 * that need one take it as an argument. Both operands of an operation have the same width.
 */
public final class Bits {
  private final int width;

  /** The value, sign-extended, where the width is at most 64. */
  private final long narrow;

  /** The signed value, where the width is above 64. */
  private final @Nullable BigInteger wide;

  private Bits(int width, long narrow, @Nullable BigInteger wide) {
    this.width = width;
    this.narrow = narrow;
    this.wide = wide;
  }

  /** The low {@code width} bits of a signed value. */
  public static Bits of(int width, long value) {
    if (width > Long.SIZE) {
      return new Bits(width, 0, BigInteger.valueOf(value));
    }
    return new Bits(width, (value << -width) >> -width, null);
  }

  /** The low {@code width} bits of a value. */
  public static Bits of(int width, BigInteger value) {
    if (width <= Long.SIZE) {
      return of(width, value.longValue());
    }
    if (value.bitLength() < width) {
      return new Bits(width, 0, value);
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(width);
    BigInteger low = value.and(modulus.subtract(BigInteger.ONE));
    return new Bits(width, 0, low.testBit(width - 1) ? low.subtract(modulus) : low);
  }

  /** The low bits of a decimal number; null for any other text. */
  public static @Nullable Bits parse(int width, String text) {
    try {
      return of(width, new BigInteger(text.trim()));
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  public static Bits zero(int width) {
    return of(width, 0);
  }

  public static Bits one(int width) {
    return of(width, 1);
  }

  /** Two to the power {@code exponent}, which is zero from the width on. */
  public static Bits powerOfTwo(int width, int exponent) {
    return one(width).shiftLeft(exponent);
  }

  public static Bits lowest(int width, boolean signed) {
    return signed ? powerOfTwo(width, width - 1) : zero(width);
  }

  public static Bits highest(int width, boolean signed) {
    return lowest(width, signed).not();
  }

  public int width() {
    return width;
  }

  public BigInteger toBigInteger(boolean signed) {
    BigInteger value = wide != null ? wide : BigInteger.valueOf(narrow);
    return signed || !isNegative() ? value : value.add(BigInteger.ONE.shiftLeft(width));
  }

  /** Whether {@link #toLong} loses nothing. */
  public boolean fitsLong(boolean signed) {
    if (!signed && isNegative()) {
      return width < Long.SIZE;
    }
    return wide == null || wide.bitLength() < Long.SIZE;
  }

  /** The low 64 bits of the value, extended as asked. */
  public long toLong(boolean signed) {
    if (wide != null) {
      return wide.longValue();
    }
    return signed ? narrow : (narrow << -width) >>> -width;
  }

  /** The unsigned value, or {@code limit} if that is less. */
  public int atMost(int limit) {
    return fitsLong(false) ? (int) Math.min(toLong(false), limit) : limit;
  }

  public boolean isZero() {
    return wide != null ? wide.signum() == 0 : narrow == 0;
  }

  public boolean isOne() {
    return wide != null ? wide.equals(BigInteger.ONE) : toLong(false) == 1;
  }

  public boolean isAllOnes() {
    return wide != null ? wide.not().signum() == 0 : narrow == -1;
  }

  public boolean isNegative() {
    return wide != null ? wide.signum() < 0 : narrow < 0;
  }

  public boolean isPowerOfTwo() {
    return !isZero() && trailingZeros() + 1 == activeBits();
  }

  public boolean isLowest(boolean signed) {
    return signed ? trailingZeros() == width - 1 : isZero();
  }

  public boolean isHighest(boolean signed) {
    return not().isLowest(signed);
  }

  /** The width, for zero. */
  public int trailingZeros() {
    if (isZero()) {
      return width;
    }
    return wide != null ? wide.getLowestSetBit() : Long.numberOfTrailingZeros(narrow);
  }

  /** How many bits the unsigned value needs. */
  public int activeBits() {
    if (isNegative()) {
      return width;
    }
    return wide != null ? wide.bitLength() : Long.SIZE - Long.numberOfLeadingZeros(narrow);
  }

  public Bits add(Bits other) {
    return wide != null ? of(width, wide.add(other.big())) : of(width, narrow + other.narrow);
  }

  public Bits add(long amount) {
    return add(of(width, amount));
  }

  public Bits subtract(Bits other) {
    return wide != null ? of(width, wide.subtract(other.big())) : of(width, narrow - other.narrow);
  }

  public Bits multiply(Bits other) {
    return wide != null ? of(width, wide.multiply(other.big())) : of(width, narrow * other.narrow);
  }

  public Bits negate() {
    return wide != null ? of(width, wide.negate()) : of(width, -narrow);
  }

  /** The magnitude of the signed value, to be read as unsigned. */
  public Bits abs() {
    return isNegative() ? negate() : this;
  }

  /** Rounds towards zero. The divisor is not zero. */
  public Bits divide(Bits divisor, boolean signed) {
    if (wide != null) {
      return of(width, toBigInteger(signed).divide(divisor.toBigInteger(signed)));
    }
    long a = toLong(signed);
    long b = divisor.toLong(signed);
    return of(width, signed ? a / b : Long.divideUnsigned(a, b));
  }

  /** Has the sign of the dividend. The divisor is not zero. */
  public Bits remainder(Bits divisor, boolean signed) {
    return subtract(divide(divisor, signed).multiply(divisor));
  }

  /** Whether the unsigned value is a multiple of {@code divisor}. Only zero is one of zero. */
  public boolean isMultipleOf(Bits divisor) {
    return divisor.isZero() ? isZero() : remainder(divisor, false).isZero();
  }

  /** The greatest common divisor of the unsigned values. */
  public Bits gcd(Bits other) {
    Bits a = this;
    Bits b = other;
    while (!b.isZero()) {
      Bits rest = a.remainder(b, false);
      a = b;
      b = rest;
    }
    return a;
  }

  /** The number whose product with this odd one wraps to 1. */
  public Bits inverse() {
    // Newton's iteration doubles the correct low bits; an odd number is its own inverse modulo 8.
    Bits guess = this;
    for (int correct = 3; correct < width; correct *= 2) {
      guess = guess.multiply(of(width, 2).subtract(multiply(guess)));
    }
    return guess;
  }

  public Bits not() {
    return new Bits(width, wide != null ? 0 : ~narrow, wide != null ? wide.not() : null);
  }

  public Bits and(Bits other) {
    return wide != null ? of(width, wide.and(other.big())) : of(width, narrow & other.narrow);
  }

  public Bits shiftLeft(int amount) {
    if (amount >= width) {
      return zero(width);
    }
    return wide != null ? of(width, wide.shiftLeft(amount)) : of(width, narrow << amount);
  }

  public Bits shiftRight(int amount, boolean signed) {
    if (amount >= width) {
      return of(width, signed && isNegative() ? -1 : 0);
    }
    if (wide != null) {
      return of(width, toBigInteger(signed).shiftRight(amount));
    }
    return of(width, signed ? narrow >> amount : toLong(false) >>> amount);
  }

  /** Truncates, or extends as {@code signed} says. */
  public Bits resize(int newWidth, boolean signed) {
    if (wide == null && newWidth <= Long.SIZE) {
      return of(newWidth, toLong(signed));
    }
    return of(newWidth, toBigInteger(signed));
  }

  /** Whether truncating to {@code newWidth} and extending again gives the same value. */
  public boolean fits(int newWidth, boolean signed) {
    return signed
        ? (isNegative() ? not() : this).activeBits() < newWidth
        : activeBits() <= newWidth;
  }

  /** 1 where the true sum is above the type's range, -1 where it is below, else 0. */
  public int addOverflow(Bits other, boolean signed) {
    boolean fell = add(other).less(this, signed);
    if (signed && other.isNegative()) {
      return fell ? 0 : -1;
    }
    return fell ? 1 : 0;
  }

  /** 1 where the true difference is above the type's range, -1 where it is below, else 0. */
  public int subtractOverflow(Bits other, boolean signed) {
    boolean rose = less(subtract(other), signed);
    if (signed && other.isNegative()) {
      return rose ? 0 : 1;
    }
    return rose ? -1 : 0;
  }

  public boolean multiplyOverflows(Bits other, boolean signed) {
    if (wide != null) {
      int needed = toBigInteger(signed).multiply(other.toBigInteger(signed)).bitLength();
      return signed ? needed >= width : needed > width;
    }
    long a = toLong(signed);
    long b = other.toLong(signed);
    long high = Math.multiplyHigh(a, b);
    if (!signed) {
      high += ((a >> 63) & b) + ((b >> 63) & a);
    }
    long low = a * b;
    return high != (signed ? low >> 63 : 0) || of(width, low).toLong(signed) != low;
  }

  public int compare(Bits other, boolean signed) {
    if (!signed && isNegative() != other.isNegative()) {
      return isNegative() ? 1 : -1;
    }
    return wide != null ? wide.compareTo(other.big()) : Long.compare(narrow, other.narrow);
  }

  public boolean less(Bits other, boolean signed) {
    return compare(other, signed) < 0;
  }

  public Bits min(Bits other, boolean signed) {
    return other.less(this, signed) ? other : this;
  }

  public Bits max(Bits other, boolean signed) {
    return less(other, signed) ? other : this;
  }

  private BigInteger big() {
    return toBigInteger(true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bits that && width == that.width && compare(that, true) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * width + (wide != null ? wide.hashCode() : Long.hashCode(narrow));
  }

  /** As LLVM prints a constant: signed, and {@code true} or {@code false} at one bit. */
  @Override
  public String toString() {
    if (width == 1) {
      return isZero() ? "false" : "true";
    }
    return wide != null ? wide.toString() : Long.toString(narrow);
  }
}
