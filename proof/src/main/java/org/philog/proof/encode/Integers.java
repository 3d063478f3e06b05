package org.philog.proof.encode;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Flag;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.proof.smt.Term;

/** Integer instructions, on one lane. */
final class Integers {
  private Integers() {}

  static boolean has(int flags, Flag flag) {
    return (flags & flag.mask()) != 0;
  }

  static Lane binary(Execution run, Opcode opcode, int flags, Lane left, Lane right) {
    Term a = left.bits();
    Term b = right.bits();
    Term bits = a.apply("bv" + opcode.keyword(), b);
    Term poison = left.poison().or(right.poison());
    boolean isExact = has(flags, Flag.EXACT);
    switch (opcode) {
      case ADD, SUB, MUL -> {
        poison = has(flags, Flag.NSW) ? poison.or(overflows(opcode, a, b, true)) : poison;
        poison = has(flags, Flag.NUW) ? poison.or(overflows(opcode, a, b, false)) : poison;
      }
      case UDIV, UREM -> {
        run.undefinedIf(right.poison().or(b.eq(0)));
        poison = isExact ? poison.or(a.apply("bvurem", b).eq(0).not()) : poison;
      }
      case SDIV, SREM -> {
        Term overflows = b.eq(-1).and(left.poison().or(a.eq(smallest(a))));
        run.undefinedIf(right.poison().or(b.eq(0)).or(overflows));
        poison = isExact ? poison.or(a.apply("bvsrem", b).eq(0).not()) : poison;
      }
      case SHL -> {
        poison = poison.or(isTooFar(b));
        poison = has(flags, Flag.NSW) ? poison.or(bits.apply("bvashr", b).ne(a)) : poison;
        poison = has(flags, Flag.NUW) ? poison.or(bits.apply("bvlshr", b).ne(a)) : poison;
      }
      case LSHR, ASHR -> {
        poison = poison.or(isTooFar(b));
        poison = isExact ? poison.or(bits.apply("bvshl", b).ne(a)) : poison;
      }
      case OR -> poison = has(flags, Flag.DISJOINT) ? poison.or(a.and(b).eq(0).not()) : poison;
      default -> {}
    }
    return new Lane(bits, poison);
  }

  static Term isTooFar(Term shift) {
    return shift.constant(shift.width()).ule(shift);
  }

  /** Whether an addition, subtraction or multiplication wraps. */
  static Term overflows(Opcode opcode, Term a, Term b, boolean signed) {
    return a.overflows("bv" + opcode.keyword(), b, signed);
  }

  static Term smallest(Term like) {
    return like.terms().constant(like.width(), BigInteger.ONE.shiftLeft(like.width() - 1));
  }

  /** The nearest number of a narrower type to a signed one. */
  static Term saturate(Term value, int width, boolean signed) {
    Term narrow = value.extract(0, width);
    Term least = signed ? smallest(narrow) : narrow.constant(0);
    return value.fits(width, signed).select(narrow, value.isNegative().select(least, least.not()));
  }

  static Lane lift(Lane a, Lane b, BinaryOperator<Term> operation) {
    return new Lane(operation.apply(a.bits(), b.bits()), a.poison().or(b.poison()));
  }

  static Lane compare(Predicate predicate, int flags, Lane left, Lane right) {
    Term a = left.bits();
    Term b = right.bits();
    Term holds =
        switch (predicate) {
          case EQ -> a.eq(b);
          case NE -> a.ne(b);
          default -> a.test("bv" + predicate.keyword(), b);
        };
    Lane result = new Lane(holds.toBit(), left.poison().or(right.poison()));
    return has(flags, Flag.SAMESIGN) ? result.poisonIf(a.isNegative().ne(b.isNegative())) : result;
  }

  static Lane resize(Opcode opcode, int flags, Lane source, int width) {
    Term a = source.bits();
    Term poison = source.poison();
    poison = has(flags, Flag.NNEG) ? poison.or(a.isNegative()) : poison;
    poison = has(flags, Flag.NSW) ? poison.or(a.fits(width, true).not()) : poison;
    poison = has(flags, Flag.NUW) ? poison.or(a.fits(width, false).not()) : poison;
    return new Lane(a.resize(width, opcode == Opcode.SEXT), poison);
  }

  /** An intrinsic that works lane by lane, or null if {@code name} is none. */
  static @Nullable Lane intrinsic(String name, List<Lane> operands, int width) {
    Lane first = operands.get(0);
    Term a = first.bits();
    Term b = operands.get(Math.min(1, operands.size() - 1)).bits();
    Term poison = a.terms().truth(false);
    for (Lane operand : operands) {
      poison = poison.or(operand.poison());
    }
    boolean signed = name.startsWith("s");
    Term bits;
    switch (name) {
      case "smax", "umax" -> bits = (signed ? a.slt(b) : a.ult(b)).select(b, a);
      case "smin", "umin" -> bits = (signed ? a.slt(b) : a.ult(b)).select(a, b);
      case "scmp", "ucmp" -> {
        Term one = a.terms().constant(width, 1);
        Term isLess = signed ? a.slt(b) : a.ult(b);
        bits = a.eq(b).select(one.constant(0), isLess.select(one.constant(-1), one));
      }
      case "abs" -> {
        bits = a.isNegative().select(a.negate(), a);
        poison = poison.or(b.eq(1).and(a.eq(smallest(a))));
      }
      case "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat" -> {
        Term exact =
            a.resize(width + 2, signed)
                .apply("bv" + name.substring(1, 4), b.resize(width + 2, signed));
        bits = saturate(exact, width, signed);
      }
      case "sshl.sat", "ushl.sat" -> {
        Term shifted = a.apply("bvshl", b);
        Term bound =
            signed ? a.isNegative().select(smallest(a), smallest(a).not()) : a.constant(-1);
        bits = shifted.apply(signed ? "bvashr" : "bvlshr", b).eq(a).select(shifted, bound);
        poison = poison.or(isTooFar(b));
      }
      case "fshl", "fshr" -> {
        Term by =
            operands.get(2).bits().apply("bvurem", a.constant(width)).resize(2 * width, false);
        bits =
            name.equals("fshl")
                ? a.concat(b).apply("bvshl", by).extract(width, width)
                : a.concat(b).apply("bvlshr", by).extract(0, width);
      }
      case "ctpop" -> {
        int small = Integer.SIZE - Integer.numberOfLeadingZeros(width);
        Term sum = a.terms().constant(small, 0);
        for (int i = 0; i < width; i++) {
          sum = sum.add(a.extract(i, 1).resize(small, false));
        }
        bits = sum.resize(width, false);
      }
      case "ctlz", "cttz" -> {
        bits = a.constant(width);
        for (int n = width - 1; n >= 0; n--) {
          bits = a.bit(name.equals("cttz") ? n : width - 1 - n).select(a.constant(n), bits);
        }
        poison = poison.or(b.eq(1).and(a.eq(0)));
      }
      case "bswap", "bitreverse" -> {
        int step = name.equals("bswap") ? 8 : 1;
        bits = a.extract(0, step);
        for (int i = step; i < width; i += step) {
          bits = bits.concat(a.extract(i, step));
        }
      }
      case "expect", "expect.with.probability" -> {
        return first;
      }
      case "ptrmask" -> {
        return first.with(a.and(b.resize(width, false))).poisonIf(poison);
      }
      default -> {
        return null;
      }
    }
    return new Lane(bits, poison);
  }
}
