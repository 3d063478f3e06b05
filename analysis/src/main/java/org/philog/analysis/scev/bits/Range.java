package org.philog.analysis.scev.bits;

import org.jspecify.annotations.Nullable;

/**
 * A set of integers given by two inclusive intervals, one unsigned and one signed. A member lies in
 * both. Each operation returns a range that holds every result of its operands' members.
 *
 * <p>A range is never empty. Contradictory knowledge arises only in code that cannot run, where any
 * answer is true, so an intersection that would be empty keeps one of its sides.
 */
public final class Range {
  private final Bits unsignedLow;
  private final Bits unsignedHigh;
  private final Bits signedLow;
  private final Bits signedHigh;

  private Range(Bits unsignedLow, Bits unsignedHigh, Bits signedLow, Bits signedHigh) {
    this.unsignedLow = unsignedLow;
    this.unsignedHigh = unsignedHigh;
    this.signedLow = signedLow;
    this.signedHigh = signedHigh;
  }

  public static Range full(int width) {
    Bits zero = Bits.zero(width);
    Bits lowest = Bits.lowest(width, true);
    return new Range(zero, zero.not(), lowest, lowest.not());
  }

  public static Range of(Bits value) {
    return new Range(value, value, value, value);
  }

  /** The values met when counting up from {@code first} to {@code last}, wrapping if need be. */
  public static Range from(Bits first, Bits last) {
    boolean unsigned = !last.less(first, false);
    boolean signed = !last.less(first, true);
    if (unsigned && signed) {
      return new Range(first, last, first, last);
    }
    Range all = full(first.width());
    return new Range(
        unsigned ? first : all.unsignedLow,
        unsigned ? last : all.unsignedHigh,
        signed ? first : all.signedLow,
        signed ? last : all.signedHigh);
  }

  public int width() {
    return signedLow.width();
  }

  public Bits low(boolean signed) {
    return signed ? signedLow : unsignedLow;
  }

  public Bits high(boolean signed) {
    return signed ? signedHigh : unsignedHigh;
  }

  /** The only member, if there is just one. */
  public @Nullable Bits single() {
    return signedLow.equals(signedHigh) ? signedLow : null;
  }

  public boolean contains(Bits value) {
    return !value.less(unsignedLow, false)
        && !unsignedHigh.less(value, false)
        && !value.less(signedLow, true)
        && !signedHigh.less(value, true);
  }

  public boolean isNonNegative() {
    return !signedLow.isNegative();
  }

  public boolean isNegative() {
    return signedHigh.isNegative();
  }

  public boolean isNonPositive() {
    return signedHigh.isNegative() || signedHigh.isZero();
  }

  public boolean isNonZero() {
    return !unsignedLow.isZero();
  }

  public boolean isPositive() {
    return isNonNegative() && isNonZero();
  }

  /** Whether every member survives truncation to {@code newWidth} and extension back. */
  public boolean fits(int newWidth, boolean signed) {
    return low(signed).fits(newWidth, signed) && high(signed).fits(newWidth, signed);
  }

  /** The largest magnitude of a member read as signed; the result is to be read as unsigned. */
  public Bits magnitude() {
    return signedLow.abs().max(signedHigh.abs(), false);
  }

  /** How much can be added to any member without overflow; to be read as unsigned. */
  public Bits roomAbove(boolean signed) {
    return Bits.highest(width(), signed).subtract(high(signed));
  }

  /** How much can be taken from any member without overflow; to be read as unsigned. */
  public Bits roomBelow(boolean signed) {
    return low(signed).subtract(Bits.lowest(width(), signed));
  }

  public Range union(Range other) {
    return new Range(
        unsignedLow.min(other.unsignedLow, false), unsignedHigh.max(other.unsignedHigh, false),
        signedLow.min(other.signedLow, true), signedHigh.max(other.signedHigh, true));
  }

  public Range intersect(Range other) {
    Bits uLow = unsignedLow.max(other.unsignedLow, false);
    Bits uHigh = unsignedHigh.min(other.unsignedHigh, false);
    Bits sLow = signedLow.max(other.signedLow, true);
    Bits sHigh = signedHigh.min(other.signedHigh, true);
    if (uHigh.less(uLow, false) || sHigh.less(sLow, true)) {
      return this;
    }
    // Within each half, non-negative and negative, the two orders agree.
    Range upper = null;
    Range lower = null;
    if (!uLow.isNegative() && !sHigh.isNegative()) {
      lower = ordered(uLow.max(sLow, true), uHigh.min(sHigh, false));
    }
    if (uHigh.isNegative() && sLow.isNegative()) {
      upper = ordered(uLow.max(sLow, false), uHigh.min(sHigh, true));
    }
    if (lower == null) {
      return upper == null ? this : upper;
    }
    return upper == null ? lower : lower.union(upper);
  }

  private static @Nullable Range ordered(Bits low, Bits high) {
    return high.less(low, true) ? null : new Range(low, high, low, high);
  }

  /** The members {@code x} for which {@code x comparison y} holds for some {@code y} of other. */
  public Range where(Comparison comparison, Range other) {
    if (comparison == Comparison.EQ) {
      return intersect(other);
    }
    if (comparison == Comparison.NE) {
      Bits excluded = other.single();
      return excluded == null ? this : without(excluded);
    }
    boolean signed = comparison.isSigned();
    int gap = comparison.isStrict() ? 1 : 0;
    return intersect(
        comparison.isLess()
            ? from(Bits.lowest(width(), signed), other.high(signed).add(-gap))
            : from(other.low(signed).add(gap), Bits.highest(width(), signed)));
  }

  private Range without(Bits value) {
    return shrunk(value, false).shrunk(value, true);
  }

  private Range shrunk(Bits value, boolean signed) {
    if (low(signed).equals(value)) {
      return intersect(from(value.add(1), high(signed)));
    }
    return high(signed).equals(value) ? intersect(from(low(signed), value.add(-1))) : this;
  }

  /** Whether the comparison holds between every member and every member of {@code other}. */
  public boolean always(Comparison comparison, Range other) {
    Bits only = single();
    Bits otherOnly = other.single();
    if (comparison == Comparison.EQ) {
      return only != null && only.equals(otherOnly);
    }
    if (comparison == Comparison.NE) {
      return (only != null && !other.contains(only))
          || (otherOnly != null && !contains(otherOnly))
          || always(Comparison.ULT, other)
          || always(Comparison.UGT, other)
          || always(Comparison.SLT, other)
          || always(Comparison.SGT, other);
    }
    boolean signed = comparison.isSigned();
    return comparison.isLess()
        ? comparison.holds(high(signed), other.low(signed))
        : comparison.holds(low(signed), other.high(signed));
  }

  /** The members whose unsigned value is a multiple of {@code factor}. */
  public Range multiplesOf(Bits factor) {
    if (factor.isZero() || factor.isOne()) {
      return this;
    }
    Range result = intersect(from(roundUp(unsignedLow, factor), roundDown(unsignedHigh, factor)));
    Bits power = Bits.powerOfTwo(width(), factor.trailingZeros());
    return result.intersect(from(roundUp(signedLow, power), roundDown(signedHigh, power)));
  }

  private static Bits roundDown(Bits value, Bits factor) {
    return value.subtract(value.remainder(factor, false));
  }

  private static Bits roundUp(Bits value, Bits factor) {
    return value.isMultipleOf(factor) ? value : roundDown(value, factor).add(factor);
  }

  public Range add(Range other) {
    return sum(other, false, false)
        .intersect(sum(other, true, true))
        .intersect(sum(other, false, true))
        .intersect(sum(other, true, false));
  }

  /** Adds one interval of each side. Intervals that are shorter together than the type stay one. */
  private Range sum(Range other, boolean signed, boolean otherSigned) {
    Bits length = high(signed).subtract(low(signed));
    Bits otherLength = other.high(otherSigned).subtract(other.low(otherSigned));
    if (length.addOverflow(otherLength, false) != 0) {
      return full(width());
    }
    return from(low(signed).add(other.low(otherSigned)), high(signed).add(other.high(otherSigned)));
  }

  public Range negate() {
    return from(unsignedHigh.negate(), unsignedLow.negate())
        .intersect(from(signedHigh.negate(), signedLow.negate()));
  }

  public boolean addNeverOverflows(Range other, boolean signed) {
    return low(signed).addOverflow(other.low(signed), signed) == 0
        && high(signed).addOverflow(other.high(signed), signed) == 0;
  }

  public boolean subtractNeverOverflows(Range other, boolean signed) {
    return low(signed).subtractOverflow(other.high(signed), signed) == 0
        && high(signed).subtractOverflow(other.low(signed), signed) == 0;
  }

  public boolean multiplyNeverOverflows(Range other, boolean signed) {
    return !high(signed).multiplyOverflows(other.high(signed), signed)
        && !low(signed).multiplyOverflows(other.high(signed), signed)
        && !high(signed).multiplyOverflows(other.low(signed), signed)
        && !low(signed).multiplyOverflows(other.low(signed), signed);
  }

  public Range multiply(Range other) {
    Bits only = single();
    if (only != null && only.isAllOnes()) {
      return other.negate();
    }
    Range result = full(width());
    if (multiplyNeverOverflows(other, false)) {
      result =
          from(unsignedLow.multiply(other.unsignedLow), unsignedHigh.multiply(other.unsignedHigh));
    }
    if (multiplyNeverOverflows(other, true)) {
      result =
          result.intersect(
              signedHull(
                  signedLow.multiply(other.signedLow), signedLow.multiply(other.signedHigh),
                  signedHigh.multiply(other.signedLow), signedHigh.multiply(other.signedHigh)));
    }
    return result;
  }

  private static Range signedHull(Bits a, Bits b, Bits c, Bits d) {
    return from(a.min(b, true).min(c.min(d, true), true), a.max(b, true).max(c.max(d, true), true));
  }

  /** Unsigned quotients. Division by zero gives zero, as it does in expressions. */
  public Range divide(Range divisor) {
    Bits zero = Bits.zero(width());
    if (divisor.isNonZero()) {
      return from(
          unsignedLow.divide(divisor.unsignedHigh, false),
          unsignedHigh.divide(divisor.unsignedLow, false));
    }
    return from(zero, unsignedHigh);
  }

  /** Signed quotients, for a divisor whose members are all positive. */
  public Range divideSigned(Range divisor) {
    return signedHull(
        signedLow.divide(divisor.signedLow, true), signedLow.divide(divisor.signedHigh, true),
        signedHigh.divide(divisor.signedLow, true), signedHigh.divide(divisor.signedHigh, true));
  }

  /** The members shifted right by any amount from {@code least} to {@code most}. */
  public Range shiftRight(int least, int most, boolean signed) {
    Bits low = low(signed);
    Bits high = high(signed);
    return from(
        low.shiftRight(least, signed).min(low.shiftRight(most, signed), signed),
        high.shiftRight(least, signed).max(high.shiftRight(most, signed), signed));
  }

  public Range max(Range other, boolean signed) {
    return union(other)
        .intersect(
            from(
                low(signed).max(other.low(signed), signed),
                high(signed).max(other.high(signed), signed)));
  }

  public Range min(Range other, boolean signed) {
    return union(other)
        .intersect(
            from(
                low(signed).min(other.low(signed), signed),
                high(signed).min(other.high(signed), signed)));
  }

  /** Truncates, or extends as {@code signed} says. */
  public Range resize(int newWidth, boolean signed) {
    if (newWidth < width()) {
      return truncated(newWidth, false).intersect(truncated(newWidth, true));
    }
    Range result =
        from(low(signed).resize(newWidth, signed), high(signed).resize(newWidth, signed));
    return isNonZero() ? result.without(Bits.zero(newWidth)) : result;
  }

  private Range truncated(int newWidth, boolean signed) {
    if (high(signed).subtract(low(signed)).activeBits() > newWidth) {
      return full(newWidth);
    }
    return from(low(signed).resize(newWidth, false), high(signed).resize(newWidth, false));
  }

  @Override
  public String toString() {
    return "unsigned ["
        + unsignedLow.toBigInteger(false)
        + ", "
        + unsignedHigh.toBigInteger(false)
        + "], signed ["
        + signedLow.toBigInteger(true)
        + ", "
        + signedHigh.toBigInteger(true)
        + "]";
  }
}
