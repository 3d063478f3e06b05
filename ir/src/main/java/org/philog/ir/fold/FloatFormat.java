package org.philog.ir.fold;

import static org.philog.ir.fold.IntegerFolding.ones;

import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;

/** How a binary format of IEEE 754, or x87's, turns bits into numbers and back. */
final class FloatFormat {
  private final FloatType type;

  /** The significand's bits, with the leading one. */
  private final int precision;

  /** The bits below the exponent. Only x87 stores the leading one. */
  private final int stored;

  /** The exponent field of infinities and NaNs. */
  private final int special;

  /** The exponent of the least number above zero. */
  private final int leastUnit;

  private FloatFormat(FloatType type, int precision, int stored) {
    this.type = type;
    this.precision = precision;
    this.stored = stored;
    special = (1 << (type.bits() - 1 - stored)) - 1;
    leastUnit = 2 - special / 2 - precision;
  }

  /** Null for {@code ppc_fp128}, whose arithmetic is its run-time library's. */
  static @Nullable FloatFormat of(FloatType type) {
    return switch (type.format()) {
      case HALF -> new FloatFormat(type, 11, 10);
      case BFLOAT -> new FloatFormat(type, 8, 7);
      case FLOAT -> new FloatFormat(type, 24, 23);
      case DOUBLE -> new FloatFormat(type, 53, 52);
      case X86_FP80 -> new FloatFormat(type, 64, 64);
      case FP128 -> new FloatFormat(type, 113, 112);
      case PPC_FP128 -> null;
    };
  }

  /** Null for x87's malformed numbers, whose leading bit does not match their exponent. */
  @Nullable Real decode(BigInteger bits) {
    boolean negative = bits.testBit(type.bits() - 1);
    int field = exponentField(bits);
    BigInteger fraction = bits.and(ones(precision - 1));
    if (stored == precision && bits.testBit(precision - 1) != (field != 0)) {
      return null;
    }
    if (field == special) {
      return fraction.signum() == 0 ? Real.infinity(negative) : Real.NAN;
    }
    return field == 0
        ? Real.finite(negative, fraction, leastUnit)
        : Real.finite(negative, fraction.setBit(precision - 1), leastUnit + field - 1);
  }

  /** The nearest number, ties to even. {@code value} is not NaN. */
  FloatConstant encode(Real value) {
    BigInteger significand = BigInteger.ZERO;
    int field = value.isInfinite() ? special : 0;
    if (!value.isInfinite() && !value.isZero()) {
      int unit =
          Math.max(leastUnit, value.exponent() + value.significand().bitLength() - precision);
      significand = value.round(unit, RoundingMode.HALF_EVEN).significand();
      int carry = significand.bitLength() > precision ? 1 : 0;
      significand = significand.shiftRight(carry);
      field = significand.testBit(precision - 1) ? unit + carry - leastUnit + 1 : 0;
    }
    if (field >= special) {
      field = special;
      significand = BigInteger.ONE.shiftLeft(precision - 1);
    }
    BigInteger bits = BigInteger.valueOf(field).shiftLeft(stored).or(significand.and(ones(stored)));
    return FloatConstant.ofBits(type, value.negative() ? bits.setBit(type.bits() - 1) : bits);
  }

  boolean isSubnormal(BigInteger bits) {
    return exponentField(bits) == 0 && bits.and(ones(stored)).signum() != 0;
  }

  /** Whether a number that is not zero lies below the normal ones before it is rounded. */
  boolean isTiny(Real value) {
    return value.kind() == Real.Kind.FINITE
        && !value.isZero()
        && value.exponent() + value.significand().bitLength() - precision < leastUnit;
  }

  private int exponentField(BigInteger bits) {
    return bits.shiftRight(stored).intValue() & special;
  }
}
