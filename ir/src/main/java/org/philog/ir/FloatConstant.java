package org.philog.ir;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;

/** A floating-point number of any format, kept as its bits. */
public final class FloatConstant extends Constant {
  private static final int DOUBLE_FRACTION_BITS = 52;

  private final BigInteger bits;

  private FloatConstant(FloatType type, BigInteger bits) {
    super(type, NO_OPERANDS);
    this.bits = bits;
  }

  /** The number that a {@code bitcast} of the integer {@code bits} gives. */
  public static FloatConstant ofBits(FloatType type, BigInteger bits) {
    BigInteger unsigned = bits.and(BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE));
    return (FloatConstant) unique(new FloatConstant(type, unsigned), unsigned);
  }

  /** The nearest number of a type of at most 64 bits; ties go to even. */
  public static FloatConstant of(FloatType type, double value) {
    return ofDoubleBits(type, Double.doubleToRawLongBits(value));
  }

  /** As {@link #of}, from a double's bits, which keeps a signalling NaN as it is. */
  public static FloatConstant ofDoubleBits(FloatType type, long bits) {
    int fraction = fractionBits(type);
    return ofBits(
        type,
        BigInteger.valueOf(
            type.bits() == 64 ? bits : narrow(bits, type.bits() - 1 - fraction, fraction)));
  }

  private static int fractionBits(FloatType type) {
    return switch (type.format()) {
      case HALF -> 10;
      case BFLOAT -> 7;
      case FLOAT -> 23;
      case DOUBLE -> DOUBLE_FRACTION_BITS;
      default -> throw new IllegalArgumentException(type + " is wider than a double");
    };
  }

  private static long narrow(long bits, int exponentBits, int fractionBits) {
    long sign = (bits >>> 63) << (exponentBits + fractionBits);
    long infinity = ((1L << exponentBits) - 1) << fractionBits;
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    if (Double.isNaN(magnitude)) {
      long payload = (bits >>> (DOUBLE_FRACTION_BITS - fractionBits)) & ((1L << fractionBits) - 1);
      return sign | infinity | (payload == 0 ? 1L << (fractionBits - 1) : payload);
    }
    int bias = (1 << (exponentBits - 1)) - 1;
    int exponent = Math.max(Math.getExponent(magnitude), 1 - bias);
    if (exponent > bias) {
      return sign | infinity;
    }
    // The significand's leading bit carries into the exponent field.
    long significand = (long) Math.rint(Math.scalb(magnitude, fractionBits - exponent));
    return sign | (((long) (exponent + bias - 1) << fractionBits) + significand);
  }

  public FloatType floatType() {
    return (FloatType) type;
  }

  /** The bits as an unsigned integer. */
  public BigInteger bits() {
    return bits;
  }

  /** The exact value, for a type of at most 64 bits. */
  public double doubleValue() {
    return Double.longBitsToDouble(doubleBits());
  }

  /** The bits of {@link #doubleValue}. */
  public long doubleBits() {
    int width = floatType().bits();
    int fractionBits = fractionBits(floatType());
    long raw = bits.longValue();
    if (width == 64) {
      return raw;
    }
    long sign = (raw >>> (width - 1)) << 63;
    long fraction = raw & ((1L << fractionBits) - 1);
    int maxExponent = (1 << (width - 1 - fractionBits)) - 1;
    int exponent = (int) (raw >>> fractionBits) & maxExponent;
    if (exponent == maxExponent) {
      return sign
          | (0x7FFL << DOUBLE_FRACTION_BITS)
          | (fraction << (DOUBLE_FRACTION_BITS - fractionBits));
    }
    double significand = (double) (exponent == 0 ? fraction : fraction | (1L << fractionBits));
    int scale = Math.max(exponent, 1) - maxExponent / 2 - fractionBits;
    return sign | Double.doubleToRawLongBits(Math.scalb(significand, scale));
  }

  @Override
  public boolean isZero() {
    return bits.signum() == 0;
  }

  @Override
  public void appendReference(StringBuilder text) {
    long low = bits.longValue();
    long high = bits.shiftRight(64).longValue();
    text.append(
        switch (floatType().format()) {
          case HALF -> "0xH" + hex(low, 4);
          case BFLOAT -> "0xR" + hex(low, 4);
          case X86_FP80 -> "0xK" + hex(high, 4) + hex(low, 16);
          case FP128 -> "0xL" + hex(low, 16) + hex(high, 16);
          case PPC_FP128 -> "0xM" + hex(low, 16) + hex(high, 16);
          case FLOAT, DOUBLE -> decimalOrHex(doubleBits());
        });
  }

  /** LLVM writes six significant digits where they give the same number back. */
  private static String decimalOrHex(long bits) {
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    if (Double.isFinite(magnitude)) {
      BigDecimal rounded = new BigDecimal(magnitude).round(new MathContext(6));
      if (rounded.doubleValue() == magnitude) {
        String digits = rounded.unscaledValue() + "000000";
        int exponent = rounded.precision() - rounded.scale() - 1;
        return (bits < 0 ? "-" : "")
            + digits.charAt(0)
            + "."
            + digits.substring(1, 7)
            + (exponent < 0 ? "e-" : "e+")
            + (Math.abs(exponent) < 10 ? "0" : "")
            + Math.abs(exponent);
      }
    }
    return "0x" + hex(bits, 1);
  }

  private static String hex(long value, int leastDigits) {
    String digits = Long.toHexString(value).toUpperCase(Locale.ROOT);
    return "0".repeat(Math.max(0, leastDigits - digits.length())) + digits;
  }
}
