package org.philog.analysis.scev.counts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.facts.Reason;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.ranges.Context;

/** Counts a test for equality, by finding when the difference of its sides is first zero. */
final class Equalities {
  private final Premises premises;
  private final Algebra algebra;
  private final Loop loop;
  private final Context entry;

  Equalities(Premises premises) {
    this.premises = premises;
    algebra = premises.session().algebra;
    loop = premises.loop();
    entry = premises.entry();
  }

  ExitCount count(Fact stay) {
    Expr difference = algebra.subtract(stay.left(), stay.right());
    while (difference.kind().isExtension()) {
      difference = difference.operand(0);
    }
    if (!(difference instanceof Recurrence gap) || !gap.loop().equals(loop)) {
      boolean counts = stay.left() instanceof Recurrence counter && counter.loop().equals(loop);
      if (difference.isInvariantIn(loop)) {
        return ExitCount.unknown(Reason.INVARIANT_TEST);
      }
      return ExitCount.unknown(counts ? Reason.VARYING_BOUND : Reason.DATA_DEPENDENT);
    }
    if (stay.comparison() == Comparison.EQ) {
      return whileZero(gap);
    }
    if (!gap.isAffine()) {
      return ExitCount.unknown(Reason.NOT_LINEAR);
    }
    if (gap.start() instanceof Constant start
        && gap.firstStep() instanceof Constant step
        && !(step.value().isNegative() ? start.value() : start.value().negate())
            .isMultipleOf(step.value().abs())
        && neverLaps(stay)) {
      return ExitCount.NEVER;
    }
    Expr count =
        gap.firstStep() instanceof Constant step
            ? byConstantStep(stay, gap, step.value())
            : bySymbolicStep(stay, gap);
    return count == null ? ExitCount.unknown(Reason.MAY_MISS) : Counts.exact(count, entry);
  }

  /** A difference that changes is zero at most in the first iteration. */
  private ExitCount whileZero(Recurrence gap) {
    if (!entry.range(gap.firstStep()).isNonZero()) {
      return ExitCount.unknown(Reason.MAY_WRAP);
    }
    Expr one = algebra.constant(gap.width(), 1);
    Expr differs =
        entry.range(gap.start()).isNonZero() ? one : algebra.min(gap.start(), one, false);
    return Counts.exact(algebra.subtract(one, differs), entry);
  }

  /**
   * Solves {@code k * stride = distance} modulo the width. With {@code stride = odd * 2^n} there is
   * a solution just if {@code 2^n} divides the distance, and the inverse of the odd part gives it.
   */
  private @Nullable Expr byConstantStep(Fact stay, Recurrence gap, Bits step) {
    Expr distance = step.isNegative() ? gap.start() : algebra.negate(gap.start());
    Bits stride = step.abs();
    if (stride.isOne()) {
      return distance;
    }
    Bits multiple = entry.multiple(distance);
    if (multiple.isMultipleOf(stride)
        || (!(distance instanceof Constant) && premises.isOnlyWayOut() && neverLaps(stay))) {
      return algebra.divide(distance, algebra.constant(stride));
    }
    int twos = stride.trailingZeros();
    // Truncation shows terms whose low bits cancel, as in x - x % 8.
    boolean divisible =
        multiple.trailingZeros() >= twos || algebra.resize(distance, twos, false).isZero();
    if (!divisible && (distance instanceof Constant || !premises.mustFail())) {
      return null;
    }
    Expr scaled =
        algebra.multiply(distance, algebra.constant(stride.shiftRight(twos, false).inverse()));
    return algebra.divide(scaled, algebra.constant(Bits.powerOfTwo(gap.width(), twos)));
  }

  private @Nullable Expr bySymbolicStep(Fact stay, Recurrence gap) {
    Range step = entry.range(gap.firstStep());
    if (step.isNonZero() && step.magnitude().isOne()) {
      return algebra.negate(algebra.multiply(gap.start(), gap.firstStep()));
    }
    if (!premises.isOnlyWayOut() || !(step.isNonZero() || premises.mustFail())) {
      return null;
    }
    boolean down = step.isNonPositive();
    Expr stride = down ? algebra.negate(gap.firstStep()) : gap.firstStep();
    boolean arrives =
        ((down || step.isNonNegative()) && neverLaps(stay))
            || (!down && has(stay, NoWrap.UNSIGNED))
            || (premises.mustFail() && isPowerOfTwo(premises.session(), stride));
    if (!arrives) {
      return null;
    }
    Expr divisor =
        step.isNonZero() ? stride : algebra.max(stride, algebra.constant(gap.width(), 1), false);
    return algebra.divide(down ? gap.start() : algebra.negate(gap.start()), divisor);
  }

  /** A counter that cannot come full circle must meet its bound on the way, if it is to end. */
  private boolean neverLaps(Fact stay) {
    return has(stay, NoWrap.UNSIGNED) || has(stay, NoWrap.SIGNED) || has(stay, NoWrap.SIGNED_STEP);
  }

  private boolean has(Fact stay, int flag) {
    return stay.right().isInvariantIn(loop)
        && stay.left() instanceof Recurrence counter
        && premises.neverWraps(counter, stay.leftValue(), flag);
  }

  /** Whether the value is a power of two, or zero. */
  static boolean isPowerOfTwo(CountSession session, Expr expr) {
    if (expr instanceof Constant constant) {
      return constant.value().isPowerOfTwo();
    }
    if (expr.kind() == Kind.MULTIPLY || expr.kind() == Kind.ZERO_EXTEND) {
      for (Expr operand : expr.operands()) {
        if (!isPowerOfTwo(session, operand)) {
          return false;
        }
      }
      return true;
    }
    return expr.kind() == Kind.VSCALE && session.flow.function().attributes().has("vscale_range");
  }
}
