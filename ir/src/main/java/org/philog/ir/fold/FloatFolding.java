package org.philog.ir.fold;

import static org.philog.ir.fold.IntegerFolding.has;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Attribute;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;

/**
 * Floating-point operations, rounded once, to nearest and ties to even.
 *
 * <p>What the processor may choose does not fold: arithmetic that gives NaN, whose sign and payload
 * are open, and subnormal numbers in a function that may flush them to zero.
 */
final class FloatFolding {
  private static final int EQUAL = 1;
  private static final int GREATER = 2;
  private static final int LESS = 4;
  private static final int UNORDERED = 8;

  private final int flags;
  private final boolean keepsSubnormals;

  FloatFolding(Instruction instruction) {
    flags = instruction.flags();
    Function function = instruction.enclosingFunction();
    keepsSubnormals = function == null || keepsSubnormals(function);
  }

  private static boolean keepsSubnormals(Function function) {
    for (Attribute attribute : function.attributes().all()) {
      if (attribute.name().startsWith("denormal")
          && !attribute.argument().equals("ieee")
          && !attribute.argument().equals("ieee,ieee")) {
        return false;
      }
    }
    return true;
  }

  @Nullable Constant binary(Opcode opcode, FloatConstant left, FloatConstant right) {
    Real a = decode(left);
    Real b = decode(right);
    if (a == null || b == null) {
      return null;
    }
    Real exact =
        switch (opcode) {
          case FADD -> a.add(b);
          case FSUB -> a.add(b.negate());
          case FMUL -> a.multiply(b);
          case FDIV -> a.divide(b);
          case FREM -> a.remainder(b);
          default -> throw new IllegalArgumentException(opcode + " takes no floats");
        };
    return encode(exact, left.floatType());
  }

  @Nullable Constant compare(Predicate predicate, FloatConstant left, FloatConstant right) {
    Real a = decode(left);
    Real b = decode(right);
    if (a == null || b == null) {
      return null;
    }
    int outcome = UNORDERED;
    if (!a.isNaN() && !b.isNaN()) {
      int order = a.order(b);
      outcome = order == 0 ? EQUAL : order > 0 ? GREATER : LESS;
    }
    return IntConstant.of(left.type().types(), (predicate.ordinal() & outcome) != 0);
  }

  /** Whether an operand breaks the promise {@code nnan} or {@code ninf}. */
  boolean isPoison(Constant operand) {
    Real value = operand instanceof FloatConstant number ? decode(number) : null;
    return value != null && isExcluded(value);
  }

  /** Whether the operand is a number that no comparison raises an exception for. */
  boolean isOrdered(FloatConstant operand) {
    Real value = decode(operand);
    return value != null && !value.isNaN();
  }

  @Nullable Constant convert(Opcode opcode, FloatConstant source, Type type) {
    Real value = decode(source);
    if (value == null) {
      return null;
    }
    if (type instanceof FloatType floating) {
      return encode(value, floating);
    }
    IntType integer = (IntType) type;
    return value.kind() == Real.Kind.FINITE
            && IntegerFolding.fits(integer, opcode == Opcode.FPTOSI, value.truncate())
        ? IntConstant.of(integer, value.truncate())
        : Constant.poison(type);
  }

  @Nullable Constant convert(Opcode opcode, IntConstant source, FloatType type) {
    if (has(flags, Flag.NNEG) && source.signed().signum() < 0) {
      return Constant.poison(type);
    }
    return encode(Real.of(opcode == Opcode.SITOFP ? source.signed() : source.unsigned()), type);
  }

  static @Nullable Constant negate(FloatConstant a) {
    return withSign(a, !isNegative(a));
  }

  /** An intrinsic named without {@code llvm.} and its types, such as {@code sqrt}. */
  @Nullable Constant intrinsic(String name, Type type, List<FloatConstant> arguments) {
    FloatConstant first = arguments.get(0);
    if (name.equals("fabs") || name.equals("copysign")) {
      return withSign(first, arguments.size() == 2 && isNegative(arguments.get(1)));
    }
    List<Real> values = new ArrayList<>();
    for (FloatConstant argument : arguments) {
      Real value = decode(argument);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    Real a = values.get(0);
    if (type instanceof IntType integer) {
      return saturate(name, a, integer);
    }
    if (values.size() == 3) {
      return multiplyAdd(name, a.multiply(values.get(1)), values.get(2), first.floatType());
    }
    Real exact = values.size() == 1 ? unary(name, a) : extreme(name, a, values.get(1));
    return exact == null ? null : encode(exact, first.floatType());
  }

  private static @Nullable Real unary(String name, Real a) {
    return switch (name) {
      case "sqrt" -> a.squareRoot();
      case "floor" -> a.round(0, RoundingMode.FLOOR);
      case "ceil" -> a.round(0, RoundingMode.CEILING);
      case "trunc" -> a.round(0, RoundingMode.DOWN);
      case "round" -> a.round(0, RoundingMode.HALF_UP);
      case "roundeven", "rint", "nearbyint" -> a.round(0, RoundingMode.HALF_EVEN);
      default -> null;
    };
  }

  private static @Nullable Real extreme(String name, Real a, Real b) {
    if (a.isNaN() || b.isNaN()) {
      return null;
    }
    boolean oppositeZeros = a.isZero() && b.isZero() && a.negative() != b.negative();
    boolean firstIsLess = oppositeZeros ? a.negative() : a.order(b) < 0;
    return switch (name) {
      case "minimum", "minimumnum" -> firstIsLess ? a : b;
      case "maximum", "maximumnum" -> firstIsLess ? b : a;
      // Releases of LLVM differ on which zero these two pick.
      case "minnum" -> oppositeZeros ? null : firstIsLess ? a : b;
      case "maxnum" -> oppositeZeros ? null : firstIsLess ? b : a;
      default -> null;
    };
  }

  private @Nullable Constant multiplyAdd(String name, Real product, Real addend, FloatType type) {
    Constant fused = encode(product.add(addend), type);
    if (name.equals("fma")) {
      return fused;
    }
    // The code generator may round the product of fmuladd or not, so both ways must agree.
    Real rounded = encode(product, type) instanceof FloatConstant number ? decode(number) : null;
    return name.equals("fmuladd") && rounded != null && encode(rounded.add(addend), type) == fused
        ? fused
        : null;
  }

  private static @Nullable Constant saturate(String name, Real a, IntType type) {
    if (!name.equals("fptosi.sat") && !name.equals("fptoui.sat")) {
      return null;
    }
    Real finite = a.isInfinite() ? Real.finite(a.negative(), BigInteger.ONE, type.bits()) : a;
    return IntegerFolding.saturate(
        type, name.equals("fptosi.sat"), a.isNaN() ? BigInteger.ZERO : finite.truncate());
  }

  private static boolean isNegative(FloatConstant a) {
    return a.bits().testBit(a.floatType().bits() - 1);
  }

  /** These operations change one bit, even of a NaN. */
  private static @Nullable Constant withSign(FloatConstant a, boolean negative) {
    FloatType type = a.floatType();
    int sign = type.bits() - 1;
    return FloatFormat.of(type) == null
        ? null
        : FloatConstant.ofBits(type, negative ? a.bits().setBit(sign) : a.bits().clearBit(sign));
  }

  private @Nullable Real decode(FloatConstant number) {
    FloatFormat format = FloatFormat.of(number.floatType());
    return format == null || (!keepsSubnormals && format.isSubnormal(number.bits()))
        ? null
        : format.decode(number.bits());
  }

  private @Nullable Constant encode(Real value, FloatType type) {
    FloatFormat format = FloatFormat.of(type);
    if (isExcluded(value)) {
      return Constant.poison(type);
    }
    if (format == null || value.isNaN() || (!keepsSubnormals && format.isTiny(value))) {
      return null;
    }
    FloatConstant rounded = format.encode(value);
    return isPoison(rounded) ? Constant.poison(type) : rounded;
  }

  private boolean isExcluded(Real value) {
    return (value.isNaN() && has(flags, Flag.NNAN))
        || (value.isInfinite() && has(flags, Flag.NINF));
  }
}
