package org.philog.analysis.dependence;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;

/** The variables of one function. Equal definitions give the same variable. */
final class Variables {
  private record Wrapped(Polynomial value, int width, boolean signed) {}

  private record Quotient(Polynomial dividend, BigInteger divisor) {}

  private record Extremum(List<Polynomial> operands, boolean isMax) {}

  private final ScalarEvolution evolution;
  private final Map<Object, Polynomial> known = new HashMap<>();
  private int count;

  Variables(ScalarEvolution evolution) {
    this.evolution = evolution;
  }

  static Polynomial lowest(int width, boolean signed) {
    return Polynomial.of(Bits.lowest(width, signed).toBigInteger(signed));
  }

  static Polynomial highest(int width, boolean signed) {
    return Polynomial.of(Bits.highest(width, signed).toBigInteger(signed));
  }

  static Polynomial powerOfTwo(int exponent) {
    return Polynomial.of(BigInteger.ONE.shiftLeft(exponent));
  }

  /** How many back edges the loop has taken since it was last entered. */
  Polynomial counter(Loop loop) {
    return known.computeIfAbsent(
        loop,
        key -> {
          Bits most = evolution.count(loop).maxBackedges();
          return between(
              create(loop.header(), true),
              Polynomial.ZERO,
              most == null ? null : Polynomial.of(most.toBigInteger(false)));
        });
  }

  /** The signed value of an expression that is not looked into. */
  Polynomial opaque(Expr expr) {
    return known.computeIfAbsent(
        expr,
        key -> {
          Range range = evolution.range(expr);
          return between(
              create(home(expr), false),
              Polynomial.of(range.low(true).toBigInteger(true)),
              Polynomial.of(range.high(true).toBigInteger(true)));
        });
  }

  private @Nullable Site home(Expr expr) {
    if (expr instanceof Unknown unknown) {
      return evolution.flow().home(unknown.value());
    }
    Site home = expr instanceof Recurrence recurrence ? recurrence.loop().header() : null;
    for (Expr operand : expr.operands()) {
      home = Site.later(home, home(operand));
    }
    return home;
  }

  /** The number in the range of a type that has the same low bits as {@code value}. */
  Polynomial wrapped(Polynomial value, int width, boolean signed) {
    return known.computeIfAbsent(
        new Wrapped(value, width, signed),
        key -> {
          Variable result = create(value.home(), false);
          Polynomial laps = Polynomial.of(create(value.home(), false));
          Polynomial same = value.minus(laps.times(powerOfTwo(width)));
          between(result, same, same);
          return between(result, lowest(width, signed), highest(width, signed));
        });
  }

  /** Rounded down. The divisor is positive. */
  Polynomial quotient(Polynomial dividend, BigInteger divisor) {
    return known.computeIfAbsent(
        new Quotient(dividend, divisor),
        key -> {
          Variable result = create(dividend.home(), false);
          Polynomial remainder =
              dividend.minus(Polynomial.of(result).times(Polynomial.of(divisor)));
          result.definition.add(Clause.atMost(Polynomial.ZERO, remainder));
          result.definition.add(Clause.less(remainder, Polynomial.of(divisor)));
          return Polynomial.of(result);
        });
  }

  Polynomial extremum(List<Polynomial> operands, boolean isMax) {
    return known.computeIfAbsent(
        new Extremum(operands, isMax),
        key -> {
          Site home = null;
          for (Polynomial operand : operands) {
            home = Site.later(home, operand.home());
          }
          Variable result = create(home, false);
          List<Polynomial> attained = new ArrayList<>();
          for (Polynomial operand : operands) {
            Polynomial beyond = Polynomial.of(result).minus(operand).times(isMax ? 1 : -1);
            result.definition.add(Clause.atMost(Polynomial.ZERO, beyond));
            attained.add(beyond.times(-1));
          }
          result.definition.add(new Clause(attained));
          return Polynomial.of(result);
        });
  }

  /** A new variable of which nothing is known. */
  Polynomial free() {
    return Polynomial.of(create(null, false));
  }

  private Variable create(@Nullable Site home, boolean isCounter) {
    return new Variable(2 * count++, home, isCounter);
  }

  private static Polynomial between(Variable variable, Polynomial low, @Nullable Polynomial high) {
    Polynomial value = Polynomial.of(variable);
    variable.definition.add(Clause.atMost(low, value));
    if (high != null) {
      variable.definition.add(Clause.atMost(value, high));
    }
    return value;
  }
}
