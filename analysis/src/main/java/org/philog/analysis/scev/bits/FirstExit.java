package org.philog.analysis.scev.bits;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first iteration on which a wrapping sequence with constant coefficients fails a
 * comparison with a constant. Every comparison passes one interval of the circle of integers, so
 * after a shift the question is when the sequence first leaves {@code [0, length)} modulo {@code
 * 2^width}.
 */
public final class FirstExit {
  /** How often a quadratic sequence may jump over the failing values before the search ends. */
  private static final int MAX_WRAPS = 64;

  /** Euclid's algorithm recurses about once for each bit. */
  public static final int MAX_WIDTH = 512;

  private final BigInteger modulus;
  private final BigInteger length;
  private final BigInteger start;
  private final BigInteger step;
  private final BigInteger acceleration;

  private FirstExit(Bits start, Bits step, Bits acceleration, Comparison stay, Bits bound) {
    int width = start.width();
    modulus = ONE.shiftLeft(width);
    Bits first;
    if (stay.isEquality()) {
      first = stay == Comparison.EQ ? bound : bound.add(1);
      length = stay == Comparison.EQ ? ONE : modulus.subtract(ONE);
    } else {
      Bits lowest = Bits.lowest(width, stay.isSigned());
      Bits others = stay.isLess() ? bound.subtract(lowest) : lowest.not().subtract(bound);
      first = stay.isLess() ? lowest : bound.add(stay.isStrict() ? 1 : 0);
      length = others.toBigInteger(false).add(stay.isStrict() ? ZERO : ONE);
    }
    this.start = start.subtract(first).toBigInteger(false);
    this.step = step.toBigInteger(true);
    this.acceleration = acceleration.toBigInteger(true);
  }

  /**
   * The least {@code k} for which {@code start + k * step + k(k-1)/2 * acceleration} does not
   * satisfy {@code stay} against {@code bound}. Null where there is none or, with an acceleration,
   * none was found.
   */
  public static @Nullable BigInteger of(
      Bits start, Bits step, Bits acceleration, Comparison stay, Bits bound) {
    if (!stay.holds(start, bound)) {
      return ZERO;
    }
    FirstExit search = new FirstExit(start, step, acceleration, stay, bound);
    if (search.length.equals(search.modulus) || start.width() > MAX_WIDTH) {
      return null;
    }
    return acceleration.isZero() ? search.linear() : search.quadratic();
  }

  private @Nullable BigInteger linear() {
    return firstMultipleIn(
        step.mod(modulus), modulus, length.subtract(start), modulus.subtract(ONE).subtract(start));
  }

  /** The least {@code k} with {@code low <= k * step mod modulus <= high}, for a positive low. */
  private static @Nullable BigInteger firstMultipleIn(
      BigInteger step, BigInteger modulus, BigInteger low, BigInteger high) {
    if (step.signum() == 0) {
      return null;
    }
    BigInteger direct = divideUp(low, step);
    if (direct.multiply(step).compareTo(high) <= 0) {
      return direct;
    }
    // The interval lies between two multiples of the step, so ask after how many wraps one hits it.
    BigInteger wraps =
        firstMultipleIn(modulus.mod(step), step, high.negate().mod(step), low.negate().mod(step));
    return wraps == null ? null : divideUp(wraps.multiply(modulus).add(low), step);
  }

  private static BigInteger divideUp(BigInteger dividend, BigInteger divisor) {
    return dividend.add(divisor).subtract(ONE).divide(divisor);
  }

  private @Nullable BigInteger quadratic() {
    // The true sequence is monotone up to this iteration, and monotone again from it.
    BigInteger vertex =
        step.signum() == -acceleration.signum() ? divideUp(step.abs(), acceleration.abs()) : ZERO;
    BigInteger iteration = ZERO;
    for (int wraps = 0; wraps < MAX_WRAPS; wraps++) {
      BigInteger floor = at(iteration).subtract(at(iteration).mod(modulus));
      BigInteger outside;
      if (iteration.compareTo(vertex) < 0 && !inside(vertex, floor)) {
        outside = vertex;
      } else {
        iteration = iteration.max(vertex);
        outside = iteration.add(ONE);
        while (inside(outside, floor)) {
          outside = outside.multiply(TWO);
        }
      }
      iteration = firstOutside(iteration, outside, floor);
      if (at(iteration).mod(modulus).compareTo(length) >= 0) {
        return iteration;
      }
    }
    return null;
  }

  private BigInteger firstOutside(BigInteger inside, BigInteger outside, BigInteger floor) {
    BigInteger low = inside;
    BigInteger high = outside;
    while (high.subtract(low).compareTo(ONE) > 0) {
      BigInteger middle = low.add(high).shiftRight(1);
      if (inside(middle, floor)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  private boolean inside(BigInteger iteration, BigInteger floor) {
    BigInteger offset = at(iteration).subtract(floor);
    return offset.signum() >= 0 && offset.compareTo(length) < 0;
  }

  private BigInteger at(BigInteger iteration) {
    BigInteger pairs = iteration.multiply(iteration.subtract(ONE)).shiftRight(1);
    return start.add(step.multiply(iteration)).add(acceleration.multiply(pairs));
  }
}
