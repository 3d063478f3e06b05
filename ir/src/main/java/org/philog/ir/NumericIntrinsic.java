package org.philog.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of the intrinsics that compute a number from numbers of one type, or from vectors of
 * them.
 */
public enum NumericIntrinsic {
  UNARY(1, "ctpop", "bswap", "bitreverse"),
  /**
   * The second argument is a constant {@code i1} that says whether the worst input gives poison.
   */
  FLAGGED(1, "abs", "ctlz", "cttz"),
  BINARY(
      2,
      "smin",
      "smax",
      "umin",
      "umax",
      "sadd.sat",
      "uadd.sat",
      "ssub.sat",
      "usub.sat",
      "sshl.sat",
      "ushl.sat"),
  /** The result is a struct of the number and whether it overflowed. */
  CHECKED(
      2,
      "sadd.with.overflow",
      "uadd.with.overflow",
      "ssub.with.overflow",
      "usub.with.overflow",
      "smul.with.overflow",
      "umul.with.overflow"),
  TERNARY(3, "fshl", "fshr"),
  FLOAT_UNARY(
      1, "fabs", "sqrt", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint"),
  FLOAT_BINARY(2, "copysign", "minnum", "maxnum", "minimum", "maximum"),
  FLOAT_TERNARY(3, "fma", "fmuladd");

  private final int numbers;

  @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
  private final List<String> names;

  NumericIntrinsic(int numbers, String... names) {
    this.numbers = numbers;
    this.names = List.of(names);
  }

  /** The shape of such as {@code smax}; null for any other name. */
  public static @Nullable NumericIntrinsic named(String name) {
    for (NumericIntrinsic shape : values()) {
      if (shape.names.contains(name)) {
        return shape;
      }
    }
    return null;
  }

  /** Whether this is a plain call of one of these intrinsics, at any type. */
  public static boolean isCalledBy(Instruction instruction) {
    if (!(instruction instanceof Call call)
        || call.intrinsicName().isEmpty()
        || call.opcode() != Opcode.CALL
        || !call.bundles().isEmpty()
        || call.calledFunction() == null) {
      return false;
    }
    String whole = call.intrinsicName();
    return named(
            whole.substring("llvm.".length(), Math.max("llvm.".length(), whole.lastIndexOf('.'))))
        != null;
  }

  /** The type of the intrinsic {@code name} on {@code number}; null if it takes no such numbers. */
  public @Nullable FunctionType on(String name, Type number) {
    boolean wantsFloat = ordinal() >= FLOAT_UNARY.ordinal();
    boolean suits =
        number.scalar() instanceof IntType integer
            ? !wantsFloat && (!name.equals("bswap") || integer.bits() % 16 == 0)
            : wantsFloat && number.scalar().isFloat();
    if (!suits) {
      return null;
    }
    Types types = number.types();
    List<Type> parameters = new ArrayList<>(Collections.nCopies(numbers, number));
    if (this == FLAGGED) {
      parameters.add(types.bool());
    }
    Type result =
        this == CHECKED
            ? types.struct(List.of(number, number.withScalar(types.bool())), false)
            : number;
    return types.function(result, parameters, false);
  }

  /** What follows the name for a type of numbers, such as {@code v4i32}. */
  public static String suffix(Type number) {
    if (number instanceof VectorType vector) {
      return (vector.isScalable() ? "nxv" : "v") + vector.length() + suffix(vector.element());
    } else if (number instanceof FloatType real) {
      return switch (real.format()) {
        case BFLOAT -> "bf16";
        case PPC_FP128 -> "ppcf128";
        default -> "f" + real.bits();
      };
    }
    return number.toString();
  }
}
