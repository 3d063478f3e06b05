package org.philog.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An integer of any width. */
public final class IntConstant extends Constant {
  private final long low;

  /** The signed value, where it does not fit in a long. */
  private final @Nullable BigInteger wide;

  private IntConstant(IntType type, long low, @Nullable BigInteger wide) {
    super(type, NO_OPERANDS);
    this.low = low;
    this.wide = wide;
  }

  /** The value, truncated or sign-extended to the type. */
  public static IntConstant of(IntType type, long value) {
    int spare = Math.max(0, 64 - type.bits());
    long signed = (value << spare) >> spare;
    int slot = (int) signed & (type.recent.length - 1);
    IntConstant constant = type.recent[slot];
    if (constant == null || constant.low != signed || constant.type != type) {
      constant = (IntConstant) unique(new IntConstant(type, signed, null), signed);
      type.recent[slot] = constant;
    }
    return constant;
  }

  /** The value modulo two to the type's width. */
  public static IntConstant of(IntType type, BigInteger value) {
    int bits = type.bits();
    BigInteger signed = value;
    if (bits > 64 && value.bitLength() >= bits) {
      BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
      signed = value.mod(modulus);
      signed = signed.testBit(bits - 1) ? signed.subtract(modulus) : signed;
    }
    return bits <= 64 || signed.bitLength() < 64
        ? of(type, signed.longValue())
        : (IntConstant) unique(new IntConstant(type, signed.longValue(), signed), signed);
  }

  public static IntConstant of(Types types, boolean value) {
    return of(types.bool(), value ? 1 : 0);
  }

  public IntType intType() {
    return (IntType) type;
  }

  public int bits() {
    return intType().bits();
  }

  /** Whether {@link #longValue} is the whole signed value. */
  public boolean fitsLong() {
    return wide == null;
  }

  /** The low 64 bits of the sign-extended value; {@code i1 true} is -1. */
  public long longValue() {
    return low;
  }

  /** The low 64 bits of the zero-extended value. */
  public long unsignedLongValue() {
    return bits() >= 64 ? low : low & ((1L << bits()) - 1);
  }

  public BigInteger signed() {
    return wide != null ? wide : BigInteger.valueOf(low);
  }

  public BigInteger unsigned() {
    BigInteger signed = signed();
    return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(bits())) : signed;
  }

  @Override
  public boolean isZero() {
    return wide == null && low == 0;
  }

  public boolean isOne() {
    return wide == null && (bits() == 1 ? low != 0 : low == 1);
  }

  public boolean isAllOnes() {
    return wide == null && low == -1;
  }

  @Override
  public void appendReference(StringBuilder text) {
    if (wide != null) {
      text.append(wide);
    } else if (bits() == 1) {
      text.append(low != 0);
    } else {
      text.append(low);
    }
  }
}
