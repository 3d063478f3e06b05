package org.philog.ir;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable value, unique within its module; or a global, whose address is the constant. */
public abstract sealed class Constant extends User
    permits GlobalValue,
        IntConstant,
        FloatConstant,
        NullConstant,
        ZeroConstant,
        UndefConstant,
        StringConstant,
        AggregateConstant,
        SplatConstant,
        ConstantExpression,
        SymbolicConstant {
  private final boolean mentionsGlobal;

  Constant(Type type, Value[] operands) {
    super(type, operands);
    boolean mentions = this instanceof GlobalValue;
    for (Value operand : operands) {
      mentions |= !(operand instanceof Constant constant) || constant.mentionsGlobal;
    }
    mentionsGlobal = mentions;
  }

  /** {@code 0}, {@code 0.0}, {@code null}, {@code none} or {@code zeroinitializer}. */
  public static Constant zero(Type type) {
    if (type instanceof IntType integer) {
      return IntConstant.of(integer, 0);
    }
    if (type instanceof FloatType floating) {
      return FloatConstant.ofBits(floating, BigInteger.ZERO);
    }
    boolean isNull = type.isPointer() || type == type.table.token();
    return unique(isNull ? new NullConstant(type) : new ZeroConstant(type), "zero");
  }

  public static Constant undef(Type type) {
    return unique(new UndefConstant(type, false), "undef");
  }

  public static Constant poison(Type type) {
    return unique(new UndefConstant(type, true), "poison");
  }

  /** Whether this is a global, or has one somewhere inside. */
  public final boolean mentionsGlobal() {
    return mentionsGlobal;
  }

  /** Whether every bit is known to be zero. */
  public boolean isZero() {
    return false;
  }

  /** A field or element, however the aggregate or vector is written; null where it is not known. */
  public @Nullable Constant element(long index) {
    return null;
  }

  /** The type of element {@code index}, or null if that is out of bounds. */
  final @Nullable Type elementType(long index) {
    long length =
        type instanceof ArrayType array
            ? array.length()
            : type instanceof VectorType vector ? vector.length() : Long.MAX_VALUE;
    return index >= 0 && index < length ? type.member(index) : null;
  }

  /** This constant with other operands. */
  Constant withOperands(Value[] replaced) {
    return this;
  }

  /**
   * This constant with {@code replacement} wherever it mentions the global or block {@code old}.
   */
  Value replacing(Value old, Value replacement) {
    if (!mentionsGlobal || this instanceof GlobalValue) {
      return this;
    }
    Value[] replaced = operands.clone();
    for (int i = 0; i < replaced.length; i++) {
      if (replaced[i] == old) {
        replaced[i] = replacement;
      } else if (replaced[i] instanceof Constant part) {
        replaced[i] = part.replacing(old, replacement);
      }
    }
    return withOperands(replaced);
  }

  @Override
  void changed() {
    throw new UnsupportedOperationException("a constant cannot change: " + this);
  }

  @Override
  public void setName(String hint) {
    throw new UnsupportedOperationException("a constant or global cannot be renamed: " + this);
  }

  /**
   * The module's one constant with the class, type and operands of {@code made}, and this detail.
   */
  static Constant unique(Constant made, Object detail) {
    Constant known = made.module().constants.putIfAbsent(new Key(made, detail), made);
    return known == null ? made : known;
  }

  /** Compares constants by content. */
  static final class Key {
    private final Constant constant;
    private final Object detail;

    Key(Constant constant, Object detail) {
      this.constant = constant;
      this.detail = detail;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && constant.type == key.constant.type
          && constant.getClass() == key.constant.getClass()
          && detail.equals(key.detail)
          && Arrays.equals(constant.operands, key.constant.operands);
    }

    @Override
    public int hashCode() {
      return (constant.type.toString().hashCode() * 31 + detail.hashCode()) * 31
          + Arrays.hashCode(constant.operands);
    }
  }
}
