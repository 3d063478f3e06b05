package org.philog.analysis.scev.counts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.facts.Reason;
import org.philog.analysis.scev.ranges.Context;
import org.philog.ir.Value;

/**
 * Counts an ordered comparison of a linear counter with a bound. Once the counter is known not to
 * wrap before it gets there, the count is the distance over the stride, rounded up. "Ahead" is the
 * direction in which the bound lies, and distances and strides are unsigned.
 */
final class Inequalities {
  private final Premises premises;
  private final CountSession session;
  private final Algebra algebra;
  private final Context entry;
  private final Fact stay;
  private final Recurrence counter;
  private final boolean up;
  private final boolean signed;
  private final boolean strict;
  private final Expr stride;
  private final Range steps;

  Inequalities(Premises premises, Fact stay, Recurrence counter) {
    this.premises = premises;
    this.stay = stay;
    this.counter = counter;
    session = premises.session();
    algebra = session.algebra;
    entry = premises.entry();
    up = stay.comparison().isLess();
    signed = stay.comparison().isSigned();
    strict = stay.comparison().isStrict();
    stride = up ? counter.firstStep() : algebra.negate(counter.firstStep());
    steps = entry.range(counter.firstStep());
  }

  ExitCount count() {
    Expr bound = stay.right();
    if (!bound.isInvariantIn(counter.loop())) {
      return towardsMovingBound(bound);
    }
    Range bounds = entry.range(bound);
    boolean hasRoom = stopsInTime(bounds) || landsOn(bound) || leavesRoom(bound);
    int flag = hasRoom ? NoWrap.NONE : usableFlag(counter, stay.leftValue(), up);
    boolean safe =
        hasRoom
            || flag != NoWrap.NONE
            // Such a stride meets the same values again after it wraps, so the test would never
            // fail.
            || (Equalities.isPowerOfTwo(session, stride) && premises.mustFail());
    if (!safe || !(steps.isNonZero() || premises.mustFail())) {
      return awayFromBound(bound);
    }
    Expr count = fromGuardedStart(bound, hasRoom, flag);
    count = count != null ? count : fromAnyStart(bound, bounds, flag);
    return !hasRoom && surelyWraps(count, bounds)
        ? ExitCount.NEVER
        : Counts.exact(count, entry).atMost(maxCount(bounds));
  }

  /**
   * Whether the numbers show that what was ruled out as undefined happens before the test fails.
   */
  private boolean surelyWraps(Expr count, Range bounds) {
    Bits start = counter.start().constant();
    Bits step = counter.firstStep().constant();
    Bits iterations = count.constant();
    Bits bound = bounds.single();
    return start != null
        && step != null
        && iterations != null
        && bound != null
        && stay.comparison()
            .holds(start.add(step.multiply(iterations.resize(step.width(), false))), bound);
  }

  /** Whether a step from any value that passes the test stays within the type. */
  private boolean stopsInTime(Range bounds) {
    Bits longest = (up ? steps : steps.negate()).high(false);
    return !roomAhead(bounds).less(strict && !longest.isZero() ? longest.add(-1) : longest, false);
  }

  private boolean landsOn(Expr bound) {
    return strict
        && stride instanceof Constant constant
        && constant.value().isPowerOfTwo()
        && entry.multiple(distance(counter.start(), bound)).isMultipleOf(constant.value());
  }

  /**
   * As {@link #stopsInTime}, where stride and bound depend on each other: {@code i >= k; i -= k}.
   */
  private boolean leavesRoom(Expr bound) {
    if (stride instanceof Constant || bound instanceof Constant) {
      return false;
    }
    Bits edge = up ? Bits.highest(bound.width(), signed) : Bits.lowest(bound.width(), signed);
    return entry.proves(
        Comparison.ULE,
        algebra.add(stride, strict ? -1 : 0),
        distance(bound, algebra.constant(edge)));
  }

  private Bits roomAhead(Range values) {
    return up ? values.roomAbove(signed) : values.roomBelow(signed);
  }

  /**
   * A flag by which a counter moves in one direction without wrapping. If its step may point the
   * other way, it would then overflow in the end, unless something else ends the loop.
   */
  private int usableFlag(Recurrence moving, @Nullable Value value, boolean rising) {
    if (!signed && rising && premises.neverWraps(moving, value, NoWrap.UNSIGNED)) {
      return NoWrap.UNSIGNED;
    }
    Range step = entry.range(moving.firstStep());
    if (!signed
        && rising
        && step.isNonNegative()
        && entry.range(moving.start()).isNonNegative()
        && premises.neverWraps(moving, value, NoWrap.SIGNED)) {
      return NoWrap.UNSIGNED;
    }
    boolean forwards = rising ? step.isNonNegative() : step.isNonPositive();
    boolean backwards = rising ? step.isNonPositive() : step.isNonNegative();
    int flag = signed ? NoWrap.SIGNED : NoWrap.SIGNED_STEP;
    return (forwards || (!backwards && premises.isOnlyWayOut()))
            && premises.neverWraps(moving, value, flag)
        ? flag
        : NoWrap.NONE;
  }

  /** A rotated loop is entered only if the value one step before its start passed the test. */
  private @Nullable Expr fromGuardedStart(Expr bound, boolean hasRoom, int flag) {
    Expr before = algebra.subtract(counter.start(), counter.firstStep());
    if (!entry.proves(stay.comparison(), before, bound)
        || !(hasRoom || stepsExactly(before, flag))) {
      return null;
    }
    return algebra.divide(algebra.add(distance(before, bound), strict ? -1 : 0), divisor());
  }

  private boolean stepsExactly(Expr before, int flag) {
    Value value = stay.leftValue();
    return entry.proves(Comparison.ordered(up, true, signed), before, counter.start())
        || (flag != NoWrap.NONE
            && premises.defined()
            && value != null
            && session.widening.holdsFromBefore(value, counter, flag));
  }

  private Expr fromAnyStart(Expr bound, Range bounds, int flag) {
    Expr start = counter.start();
    int ahead = up ? 1 : -1;
    if (strict) {
      return iterations(start, bound, flag);
    }
    // A bound at the end of the type is never passed, so the loop ends otherwise or is undefined.
    if (!roomAhead(bounds).isZero() || premises.isOnlyWayOut()) {
      return entry.proves(stay.comparison(), start, bound)
          ? algebra.add(algebra.divide(distance(start, bound), divisor()), 1)
          : iterations(start, algebra.add(bound, ahead), flag);
    }
    Range starts = entry.range(start);
    if (!(up ? starts.roomBelow(signed) : starts.roomAbove(signed)).isZero()) {
      return iterations(algebra.add(start, -ahead), bound, NoWrap.NONE);
    }
    int width = 2 * start.width();
    Expr wideStart = algebra.resize(start, width, signed);
    Expr end = algebra.add(algebra.resize(bound, width, signed), ahead);
    Expr far = up ? algebra.max(wideStart, end, true) : algebra.min(wideStart, end, true);
    return divideUp(distance(wideStart, far), algebra.resize(divisor(), width, false));
  }

  /** The steps from {@code start} until {@code end} is reached or passed. */
  private Expr iterations(Expr start, Expr end, int flag) {
    Expr far = farther(start, end);
    if (!stride.isOne() && start.equals(counter.start()) && isForwards()) {
      Expr before = algebra.subtract(start, counter.firstStep());
      if (stepsExactly(before, flag)) {
        return algebra.divide(algebra.add(distance(before, far), -1), stride);
      }
    }
    return divideUp(distance(start, far), divisor());
  }

  private boolean isForwards() {
    return up ? steps.isPositive() : steps.isNegative();
  }

  private Expr farther(Expr start, Expr end) {
    if (entry.proves(Comparison.ordered(up, false, signed), start, end)) {
      return end;
    }
    return up ? algebra.max(start, end, signed) : algebra.min(start, end, signed);
  }

  private Expr distance(Expr from, Expr to) {
    return up ? algebra.subtract(to, from) : algebra.subtract(from, to);
  }

  /**
   * A stride of zero is defined only where no iteration is taken, so any divisor will do for it.
   */
  private Expr divisor() {
    return steps.isNonZero()
        ? stride
        : algebra.max(stride, algebra.constant(stride.width(), 1), false);
  }

  /** Rounds up without the overflow that adding {@code divisor - 1} may cause. */
  private Expr divideUp(Expr dividend, Expr divisor) {
    if (divisor.isOne()) {
      return dividend;
    }
    Expr slack = algebra.add(divisor, -1);
    Range dividends = entry.range(dividend);
    if (dividends.addNeverOverflows(entry.range(slack), false)) {
      return algebra.divide(algebra.add(dividend, slack), divisor);
    }
    Expr one = algebra.constant(dividend.width(), 1);
    Expr first = dividends.isNonZero() ? one : algebra.min(dividend, one, false);
    return algebra.add(first, algebra.divide(algebra.subtract(dividend, first), divisor));
  }

  private @Nullable Bits maxCount(Range bounds) {
    Range starts = entry.range(counter.start());
    Bits from = up ? starts.low(signed) : starts.high(signed);
    Bits to = up ? bounds.high(signed) : bounds.low(signed);
    int width = from.width();
    if (!stay.comparison().holds(from, to)) {
      return Bits.zero(width);
    }
    Bits least = (up ? steps : steps.negate()).low(false).max(Bits.one(width), false);
    Bits span = (up ? to.subtract(from) : from.subtract(to)).add(strict ? -1 : 0);
    Bits before = span.divide(least, false);
    return before.isAllOnes() ? before.resize(width + 1, false).add(1) : before.add(1);
  }

  /** A counter that steps by one away from its bound fails the test when it wraps. */
  private ExitCount awayFromBound(Expr bound) {
    Expr start = counter.start();
    boolean wrapsOut =
        stride instanceof Constant constant
            && constant.value().isAllOnes()
            && (strict || !roomAhead(entry.range(bound)).isZero())
            && !(start instanceof Constant && bound instanceof Constant)
            && entry.proves(stay.comparison(), start, bound);
    if (!wrapsOut) {
      return ExitCount.unknown(Reason.MAY_WRAP);
    }
    Bits edge = up ? Bits.lowest(start.width(), signed) : Bits.highest(start.width(), signed);
    return Counts.exact(algebra.add(distance(algebra.constant(edge), start), 1), entry);
  }

  private ExitCount towardsMovingBound(Expr bound) {
    ExitCount unknown = ExitCount.unknown(Reason.VARYING_BOUND);
    Range bounds = session.range(bound);
    if (!isForwards()
        || !(stopsInTime(bounds) || usableFlag(counter, stay.leftValue(), up) != NoWrap.NONE)) {
      return unknown;
    }
    Expr count =
        bound instanceof Recurrence other && other.loop().equals(counter.loop()) && other.isAffine()
            ? untilTheyMeet(other)
            : null;
    return (count == null ? unknown : Counts.exact(count, entry)).atMost(maxCount(bounds));
  }

  /** Two counters that move towards each other close the gap by the sum of their strides. */
  private @Nullable Expr untilTheyMeet(Recurrence other) {
    Range otherSteps = entry.range(other.firstStep());
    Expr otherStride = up ? algebra.negate(other.firstStep()) : other.firstStep();
    if (!(up ? otherSteps.isNegative() : otherSteps.isPositive())
        || !((strict && otherStride.isOne())
            || usableFlag(other, stay.rightValue(), !up) != NoWrap.NONE)
        || !entry.range(stride).addNeverOverflows(entry.range(otherStride), false)) {
      return null;
    }
    Expr start = counter.start();
    Expr closing = algebra.add(stride, otherStride);
    if (strict) {
      return divideUp(distance(start, farther(start, other.start())), closing);
    }
    return entry.proves(stay.comparison(), start, other.start())
        ? algebra.add(algebra.divide(distance(start, other.start()), closing), 1)
        : null;
  }
}
