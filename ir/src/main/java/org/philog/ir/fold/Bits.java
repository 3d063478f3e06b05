package org.philog.ir.fold;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateConstant;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Type;
import org.philog.ir.VectorType;

/** Numbers and vectors of them as the unsigned integers that a {@code bitcast} makes of them. */
final class Bits {
  private Bits() {}

  /** Null unless every bit is known. */
  static @Nullable BigInteger of(Constant constant) {
    if (!isPlain(constant.type())) {
      return null;
    }
    if (!(constant.type() instanceof VectorType vector)) {
      return constant instanceof IntConstant integer
          ? integer.unsigned()
          : constant instanceof FloatConstant number ? number.bits() : null;
    }
    BigInteger bits = BigInteger.ZERO;
    for (int i = 0; i < vector.length(); i++) {
      Constant lane = constant.element(i);
      BigInteger part = lane == null ? null : of(lane);
      if (part == null) {
        return null;
      }
      bits = bits.or(part.shiftLeft(position(vector, i)));
    }
    return bits;
  }

  /** The constant of a type with these low bits. */
  static @Nullable Constant as(Type type, BigInteger bits) {
    if (!isPlain(type)) {
      return null;
    }
    if (!(type instanceof VectorType vector)) {
      return scalar(type, bits);
    }
    List<Constant> lanes = new ArrayList<>();
    for (int i = 0; i < vector.length(); i++) {
      lanes.add(scalar(vector.element(), bits.shiftRight(position(vector, i))));
    }
    return AggregateConstant.of(type, lanes);
  }

  private static Constant scalar(Type type, BigInteger bits) {
    return type instanceof IntType integer
        ? IntConstant.of(integer, bits)
        : FloatConstant.ofBits((FloatType) type, bits);
  }

  private static boolean isPlain(Type type) {
    if (type instanceof VectorType vector && !ConstantFolder.hasFewElements(vector)) {
      return false;
    }
    // The halves of a ppc_fp128 have an order of their own.
    return type.scalar().isInteger()
        || (type.scalar() instanceof FloatType floating
            && floating.format() != FloatType.Format.PPC_FP128);
  }

  private static int position(VectorType vector, int lane) {
    DataLayout layout = vector.types().module().dataLayout();
    int place = layout.isBigEndian() ? vector.length() - 1 - lane : lane;
    return place * (int) layout.sizeInBits(vector.element());
  }
}
