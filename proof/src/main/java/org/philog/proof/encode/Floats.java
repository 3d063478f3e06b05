package org.philog.proof.encode;

import static org.philog.proof.encode.Integers.has;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Flag;
import org.philog.ir.FloatType;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/** Floating-point instructions on one lane, in the default environment. Values are kept as bits. */
final class Floats {
  private static final int APPROXIMATE =
      Flag.REASSOC.mask() | Flag.ARCP.mask() | Flag.CONTRACT.mask() | Flag.AFN.mask();

  private final Execution run;
  private final Terms terms;
  private final int flags;
  private final int width;
  private final int fraction;
  private final String format;

  /** For one instruction, with its fast-math flags. */
  Floats(Execution run, Type type, int flags) {
    this.run = run;
    this.terms = run.terms;
    this.flags = flags;
    width = ((FloatType) type).bits();
    fraction =
        switch (((FloatType) type).format()) {
          case HALF -> 10;
          case BFLOAT -> 7;
          case FLOAT -> 23;
          case DOUBLE -> 52;
          case FP128 -> 112;
          default -> throw Undecided.notModelled("arithmetic on " + type);
        };
    format = (width - 1 - fraction) + " " + (fraction + 1);
  }

  Lane binary(Opcode opcode, Lane left, Lane right) {
    List<Lane> in = List.of(flagged(left), flagged(right));
    if (opcode == Opcode.FREM) {
      // SMT-LIB's remainder rounds the quotient to nearest, and LLVM's toward zero.
      run.doubt("frem");
      return result(opaque("frem", in), in);
    }
    String name = opcode.keyword().substring(1);
    return computed(name, rounded("fp." + name, "RNE", number(in.get(0)), number(in.get(1))), in);
  }

  Lane negate(Lane operand) {
    return flagged(operand.with(operand.bits().apply("bvxor", Integers.smallest(operand.bits()))));
  }

  Lane compare(Predicate predicate, Lane left, Lane right) {
    Term a = number(left);
    Term b = number(right);
    List<Term> outcomes =
        List.of(
            a.test("fp.eq", b),
            a.test("fp.gt", b),
            a.test("fp.lt", b),
            isNan(left.bits()).or(isNan(right.bits())));
    Term holds = terms.truth(false);
    for (int i = 0; i < outcomes.size(); i++) {
      holds = (predicate.ordinal() >> i & 1) == 0 ? holds : holds.or(outcomes.get(i));
    }
    return new Lane(holds.toBit(), poison(left).or(poison(right)));
  }

  Lane fromInteger(Lane source, boolean signed) {
    String operator = (signed ? "(_ to_fp " : "(_ to_fp_unsigned ") + format + ")";
    Lane result = new Lane(bits(rounded(operator, "RNE", source.bits())), source.poison());
    return flagged(has(flags, Flag.NNEG) ? result.poisonIf(source.bits().isNegative()) : result);
  }

  Lane toInteger(Lane source, int bits, boolean signed, boolean saturates) {
    Term whole = rounded("fp.roundToIntegral", "RTZ", number(source));
    Term zero = terms.constant(bits, 0);
    Term least = signed ? Integers.smallest(zero) : zero;
    // Rounded toward zero, each bound is the last float within the integer's range.
    Term low = rounded("(_ to_fp " + format + ")", "RTZ", least);
    Term high = rounded("(_ to_fp_unsigned " + format + ")", "RTZ", least.not());
    Term fits = low.test("fp.leq", whole).and(whole.test("fp.leq", high));
    String operator = (signed ? "(_ fp.to_sbv " : "(_ fp.to_ubv ") + bits + ")";
    Term value = terms.apply(operator, bits, terms.apply("RTZ", Term.OTHER), whole);
    if (!saturates) {
      return new Lane(fits.select(value, zero), source.poison().or(fits.not()));
    }
    Term bound = source.bits().isNegative().select(least, least.not());
    return new Lane(fits.select(value, isNan(source.bits()).select(zero, bound)), source.poison());
  }

  /** {@code fpext} or {@code fptrunc}. A NaN keeps the high bits of its payload. */
  Lane convert(Floats from, Lane operand) {
    Lane source = from.flagged(operand);
    Term payload = source.bits().extract(0, from.fraction);
    payload =
        fraction > from.fraction
            ? payload.concat(terms.constant(fraction - from.fraction, 0))
            : payload.extract(from.fraction - fraction, fraction);
    Term carried = terms.constant(width - fraction, -1).concat(payload);
    Term isNan = from.isNan(source.bits());
    Term value = bits(rounded("(_ to_fp " + format + ")", "RNE", from.number(source)));
    Term nan = nan(List.of(Lane.of(carried)));
    return flagged(new Lane(isNan.select(nan, value), source.poison()));
  }

  /** An intrinsic that works lane by lane, or null if {@code name} is none. */
  @Nullable Lane intrinsic(String name, List<Lane> operands, int resultWidth) {
    Lane first = operands.get(0);
    return switch (name) {
      case "is.fpclass" -> first.with(isOfClass(first.bits(), operands.get(1).bits()).toBit());
      case "fptosi.sat", "fptoui.sat" -> toInteger(first, resultWidth, name.contains("si"), true);
      default -> arithmetic(name, operands.stream().map(this::flagged).toList());
    };
  }

  private @Nullable Lane arithmetic(String name, List<Lane> in) {
    Lane first = in.get(0);
    Term a = number(first);
    return switch (name) {
      case "fabs" -> flagged(first.with(magnitude(first.bits()).resize(width, false)));
      case "copysign" ->
          flagged(
              Integers.lift(
                  first, in.get(1), (x, y) -> y.extract(width - 1, 1).concat(magnitude(x))));
      case "sqrt" -> computed(name, rounded("fp.sqrt", "RNE", a), in);
      case "floor" -> computed(name, rounded("fp.roundToIntegral", "RTN", a), in);
      case "ceil" -> computed(name, rounded("fp.roundToIntegral", "RTP", a), in);
      case "trunc" -> computed(name, rounded("fp.roundToIntegral", "RTZ", a), in);
      case "round" -> computed(name, rounded("fp.roundToIntegral", "RNA", a), in);
      case "roundeven", "rint", "nearbyint" ->
          computed(name, rounded("fp.roundToIntegral", "RNE", a), in);
      case "fma", "fmuladd" -> {
        Term b = number(in.get(1));
        Term c = number(in.get(2));
        Term fused = rounded("fp.fma", "RNE", a, b, c);
        Term apart = rounded("fp.add", "RNE", rounded("fp.mul", "RNE", a, b), c);
        boolean isFused = name.equals("fma");
        yield computed(
            name, isFused ? fused : run.choose(Term.BOOLEAN, name, in).select(fused, apart), in);
      }
      case "minimum", "maximum", "minnum", "maxnum" -> extreme(name, first, in.get(1));
      default -> null;
    };
  }

  private Lane extreme(String name, Lane left, Lane right) {
    Term a = left.bits();
    Term b = right.bits();
    Term areZeros = magnitude(a).eq(0).and(magnitude(b).eq(0));
    Term isLess = areZeros.select(a.isNegative(), number(left).test("fp.lt", number(right)));
    Term picked = name.startsWith("min") ? isLess.select(a, b) : isLess.select(b, a);
    List<Lane> in = List.of(left, right);
    if (name.endsWith("imum")) {
      return result(isNan(a).select(a, isNan(b).select(b, picked)), in);
    }
    // Releases of LLVM differ on signalling NaNs, and on the order of the two zeros.
    Term isOpen = areZeros.and(a.ne(b)).or(isSignalling(a)).or(isSignalling(b));
    run.doubtIf(isOpen, name + " of two zeros or of a signalling NaN");
    Term usual = isNan(a).select(b, isNan(b).select(a, picked));
    return result(isOpen.select(opaque(name, in), usual), in);
  }

  private Term isOfClass(Term bits, Term mask) {
    Term exponent = bits.extract(fraction, width - 1 - fraction);
    Term isZero = magnitude(bits).eq(0);
    List<Term> sizes =
        List.of(
            isZero,
            exponent.eq(0).and(isZero.not()),
            exponent.eq(0).or(exponent.eq(-1)).not(),
            isInfinite(bits));
    Term holds = isNan(bits).and(isSignalling(bits).select(mask.bit(0), mask.bit(1)));
    for (int i = 0; i < sizes.size(); i++) {
      holds =
          holds.or(sizes.get(i).and(bits.isNegative().select(mask.bit(5 - i), mask.bit(6 + i))));
    }
    return holds;
  }

  /** Applies {@code nnan}, {@code ninf} and {@code nsz} to an operand or a result. */
  Lane flagged(Lane lane) {
    Term bits = lane.bits();
    if (has(flags, Flag.NSZ)) {
      // The target picks one sign for all uses, even if undef decides which zero it is given.
      List<Lane> varying = run.isSource ? List.of(lane) : List.of();
      Term anyZero = run.choose(1, "sign of zero", varying).concat(magnitude(bits));
      bits = magnitude(bits).eq(0).select(anyZero, bits);
    }
    return new Lane(bits, poison(lane));
  }

  private Term poison(Lane lane) {
    Term poison = has(flags, Flag.NNAN) ? lane.poison().or(isNan(lane.bits())) : lane.poison();
    return has(flags, Flag.NINF) ? poison.or(isInfinite(lane.bits())) : poison;
  }

  private Lane computed(String name, Term number, List<Lane> operands) {
    Term isNan = terms.apply("fp.isNaN", Term.BOOLEAN, number);
    Term exact = isNan.select(terms.constant(width, -1), bits(number));
    if ((flags & APPROXIMATE) == 0) {
      return result(exact, operands);
    }
    run.doubt("a fast-math flag that allows another result");
    Term other = opaque(name + (flags & APPROXIMATE), operands);
    return result(
        run.choose(Term.BOOLEAN, "approximation", operands).select(other, exact), operands);
  }

  private Term opaque(String name, List<Lane> operands) {
    Term[] arguments = operands.stream().map(Lane::bits).toArray(Term[]::new);
    return terms.function(name + "_" + fraction, width, arguments);
  }

  private Lane result(Term bits, List<Lane> operands) {
    Lane result = Lane.of(isNan(bits).select(nan(operands), bits));
    for (Lane operand : operands) {
      result = result.poisonIf(operand.poison());
    }
    return flagged(result);
  }

  /** Of either sign: the preferred NaN, or an operand's NaN as it is or made quiet. */
  private Term nan(List<Lane> operands) {
    Term chosen = run.choose(width, "nan", operands);
    Term quiet = terms.constant(width - 1, BigInteger.ONE.shiftLeft(fraction - 1));
    Term preferred = terms.constant(width - 1, BigInteger.ONE.negate().shiftLeft(fraction - 1));
    Term isCarried = terms.truth(false);
    for (Lane operand : operands) {
      Term payload = magnitude(operand.bits());
      Term matches = magnitude(chosen).eq(payload).or(magnitude(chosen).eq(payload.or(quiet)));
      isCarried = isCarried.or(isNan(operand.bits()).and(matches));
    }
    return isCarried.select(chosen, chosen.extract(width - 1, 1).concat(preferred));
  }

  private Term magnitude(Term bits) {
    return bits.extract(0, width - 1);
  }

  private Term infinity() {
    return terms.constant(width - 1, BigInteger.ONE.negate().shiftLeft(fraction));
  }

  private Term isNan(Term bits) {
    return infinity().ult(magnitude(bits));
  }

  private Term isSignalling(Term bits) {
    return isNan(bits).and(bits.bit(fraction - 1).not());
  }

  private Term isInfinite(Term bits) {
    return magnitude(bits).eq(infinity());
  }

  private Term number(Lane lane) {
    return terms.apply("(_ to_fp " + format + ")", Term.OTHER, lane.bits());
  }

  private Term bits(Term number) {
    return terms.apply("fp.to_ieee_bv", width, number);
  }

  private Term rounded(String operator, String mode, Term... operands) {
    List<Term> arguments = new ArrayList<>(List.of(terms.apply(mode, Term.OTHER)));
    arguments.addAll(List.of(operands));
    return terms.apply(operator, Term.OTHER, arguments.toArray(Term[]::new));
  }
}
