package org.philog.ir.fold;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;

/** Operations on integers of any width. A broken promise such as {@code nsw} gives poison. */
final class IntegerFolding {
  private IntegerFolding() {}

  /** Null for a division that is undefined behaviour. */
  static @Nullable Constant binary(Opcode opcode, int flags, IntConstant a, IntConstant b) {
    IntType type = a.intType();
    return switch (opcode) {
      case ADD, SUB, MUL -> wrapping(opcode, flags, a, b);
      case UDIV, UREM -> divide(opcode == Opcode.UREM, flags, type, a.unsigned(), b.unsigned());
      case SDIV, SREM ->
          b.isAllOnes() && a.signed().equals(least(type))
              ? null
              : divide(opcode == Opcode.SREM, flags, type, a.signed(), b.signed());
      case SHL, LSHR, ASHR -> shift(opcode, flags, a, b.unsigned());
      case AND -> IntConstant.of(type, a.signed().and(b.signed()));
      case OR ->
          result(
              type,
              a.signed().or(b.signed()),
              has(flags, Flag.DISJOINT) && a.signed().and(b.signed()).signum() != 0);
      case XOR -> IntConstant.of(type, a.signed().xor(b.signed()));
      default -> null;
    };
  }

  static Constant compare(Predicate predicate, int flags, IntConstant a, IntConstant b) {
    if (has(flags, Flag.SAMESIGN) && (a.signed().signum() < 0) != (b.signed().signum() < 0)) {
      return Constant.poison(a.type().types().bool());
    }
    int order =
        predicate.isSigned()
            ? a.signed().compareTo(b.signed())
            : a.unsigned().compareTo(b.unsigned());
    return IntConstant.of(a.type().types(), holds(predicate, order));
  }

  /** Whether an integer predicate holds of operands whose {@code compareTo} is {@code order}. */
  static boolean holds(Predicate predicate, int order) {
    return switch (predicate) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      case ULE, SLE -> order <= 0;
      default -> throw new IllegalArgumentException(predicate + " compares floats");
    };
  }

  /** {@code trunc}, {@code zext} or {@code sext}. */
  static Constant resize(Opcode opcode, int flags, IntConstant a, IntType type) {
    return result(
        type,
        opcode == Opcode.ZEXT ? a.unsigned() : a.signed(),
        overflows(flags, type, a.signed(), a.unsigned())
            || (has(flags, Flag.NNEG) && a.signed().signum() < 0));
  }

  /** An intrinsic named without {@code llvm.} and its types, such as {@code sadd.sat}. */
  static @Nullable Constant intrinsic(String name, IntType type, List<IntConstant> arguments) {
    IntConstant a = arguments.get(0);
    return switch (arguments.size()) {
      case 1 -> unary(name, a);
      case 2 -> binaryIntrinsic(name, type, a, arguments.get(1));
      case 3 -> funnelShift(name, a, arguments.get(1), arguments.get(2));
      default -> null;
    };
  }

  /** Whether the {@code add}, {@code sub} or {@code mul} overflows. */
  static boolean overflows(Opcode opcode, boolean signed, IntConstant a, IntConstant b) {
    return wrapping(opcode, (signed ? Flag.NSW : Flag.NUW).mask(), a, b).isUndefOrPoison();
  }

  /** The integer of the type that is nearest to {@code value}. */
  static IntConstant saturate(IntType type, boolean signed, BigInteger value) {
    BigInteger low = signed ? least(type) : BigInteger.ZERO;
    BigInteger high = signed ? low.not() : ones(type.bits());
    return IntConstant.of(type, value.max(low).min(high));
  }

  static boolean fits(IntType type, boolean signed, BigInteger value) {
    return signed
        ? value.bitLength() < type.bits()
        : value.signum() >= 0 && value.bitLength() <= type.bits();
  }

  static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  static boolean has(int flags, Flag flag) {
    return (flags & flag.mask()) != 0;
  }

  private static Constant wrapping(Opcode opcode, int flags, IntConstant a, IntConstant b) {
    BigInteger signed = exact(opcode, a.signed(), b.signed());
    BigInteger unsigned = exact(opcode, a.unsigned(), b.unsigned());
    return result(a.intType(), signed, overflows(flags, a.intType(), signed, unsigned));
  }

  private static BigInteger exact(Opcode opcode, BigInteger a, BigInteger b) {
    return opcode == Opcode.ADD ? a.add(b) : opcode == Opcode.SUB ? a.subtract(b) : a.multiply(b);
  }

  private static boolean overflows(
      int flags, IntType type, BigInteger signed, BigInteger unsigned) {
    return (has(flags, Flag.NSW) && !fits(type, true, signed))
        || (has(flags, Flag.NUW) && !fits(type, false, unsigned));
  }

  private static @Nullable Constant divide(
      boolean remainder, int flags, IntType type, BigInteger a, BigInteger b) {
    if (b.signum() == 0) {
      return null;
    }
    BigInteger[] parts = a.divideAndRemainder(b);
    return result(type, parts[remainder ? 1 : 0], has(flags, Flag.EXACT) && parts[1].signum() != 0);
  }

  private static Constant shift(Opcode opcode, int flags, IntConstant a, BigInteger amount) {
    IntType type = a.intType();
    if (amount.compareTo(BigInteger.valueOf(type.bits())) >= 0) {
      return Constant.poison(type);
    }
    int by = amount.intValue();
    if (opcode == Opcode.SHL) {
      BigInteger signed = a.signed().shiftLeft(by);
      return result(type, signed, overflows(flags, type, signed, a.unsigned().shiftLeft(by)));
    }
    BigInteger value = opcode == Opcode.LSHR ? a.unsigned() : a.signed();
    boolean dropsOnes = !a.isZero() && value.getLowestSetBit() < by;
    return result(type, value.shiftRight(by), has(flags, Flag.EXACT) && dropsOnes);
  }

  private static @Nullable Constant unary(String name, IntConstant a) {
    return switch (name) {
      case "ctpop" -> IntConstant.of(a.intType(), a.unsigned().bitCount());
      case "bswap" -> reverse(a, 8);
      case "bitreverse" -> reverse(a, 1);
      default -> null;
    };
  }

  private static @Nullable Constant binaryIntrinsic(
      String name, IntType type, IntConstant a, IntConstant b) {
    boolean signed = name.charAt(0) == 's';
    BigInteger x = signed ? a.signed() : a.unsigned();
    BigInteger y = signed ? b.signed() : b.unsigned();
    return switch (name) {
      case "smin", "umin" -> IntConstant.of(type, x.min(y));
      case "smax", "umax" -> IntConstant.of(type, x.max(y));
      case "scmp", "ucmp" -> IntConstant.of(type, x.compareTo(y));
      case "sadd.sat", "uadd.sat" -> saturate(type, signed, x.add(y));
      case "ssub.sat", "usub.sat" -> saturate(type, signed, x.subtract(y));
      case "sshl.sat", "ushl.sat" ->
          b.unsigned().compareTo(BigInteger.valueOf(type.bits())) >= 0
              ? Constant.poison(type)
              : saturate(type, signed, x.shiftLeft(b.unsigned().intValue()));
      // For these three, the second argument says whether the extreme case is poison.
      case "abs" -> result(type, a.signed().abs(), b.isOne() && a.signed().equals(least(type)));
      case "ctlz" -> count(a, type.bits() - x.bitLength(), b.isOne());
      case "cttz" -> count(a, a.isZero() ? type.bits() : x.getLowestSetBit(), b.isOne());
      case "expect" -> a;
      default -> null;
    };
  }

  private static Constant count(IntConstant a, int zeros, boolean zeroIsPoison) {
    return result(a.intType(), BigInteger.valueOf(zeros), zeroIsPoison && a.isZero());
  }

  private static @Nullable Constant funnelShift(
      String name, IntConstant high, IntConstant low, IntConstant amount) {
    if (!name.equals("fshl") && !name.equals("fshr")) {
      return null;
    }
    int bits = high.bits();
    int by = amount.unsigned().mod(BigInteger.valueOf(bits)).intValue();
    BigInteger both = high.unsigned().shiftLeft(bits).or(low.unsigned());
    return IntConstant.of(high.intType(), both.shiftRight(name.equals("fshl") ? bits - by : by));
  }

  private static Constant reverse(IntConstant a, int unit) {
    BigInteger value = a.unsigned();
    BigInteger reversed = BigInteger.ZERO;
    for (int at = 0; at < a.bits(); at += unit) {
      reversed = reversed.shiftLeft(unit).or(value.shiftRight(at).and(ones(unit)));
    }
    return IntConstant.of(a.intType(), reversed);
  }

  private static BigInteger least(IntType type) {
    return ones(type.bits() - 1).not();
  }

  private static Constant result(IntType type, BigInteger value, boolean isPoison) {
    return isPoison ? Constant.poison(type) : IntConstant.of(type, value);
  }
}
