package org.philog.analysis.scev.counts;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.values.Phis;
import org.philog.analysis.scev.values.Values;
import org.philog.ir.Binary;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Counts or bounds a loop whose tested value loses bits in each iteration, and settles at 0 or -1.
 */
final class Shifts {
  /** An exact count has a term for each iteration, so it is given only for this many. */
  private static final int MAX_TERMS = 64;

  private Shifts() {}

  static ExitCount improve(Premises premises, Fact stay, ExitCount unknown) {
    CountSession session = premises.session();
    Loop loop = premises.loop();
    Value tested = stay.leftValue();
    Binary early = tested instanceof Binary binary && bitsLost(binary) > 0 ? binary : null;
    if (!((early != null ? early.left() : tested) instanceof Phi phi)
        || !loop.equals(Phis.loopOf(session, phi))
        || !stay.right().isInvariantIn(loop)) {
      return unknown;
    }
    List<Value> starts = Phis.incoming(session, phi, loop, false);
    List<Value> next = Phis.incoming(session, phi, loop, true);
    if (starts.size() != 1
        || next.size() != 1
        || !(next.get(0) instanceof Binary step)
        || !step.left().equals(phi)
        || bitsLost(step) == 0
        || (early != null && early.opcode() != step.opcode())) {
      return unknown;
    }
    Expr start = session.values.of(starts.get(0));
    Range range = premises.entry().range(start);
    int width = start.width();
    Range settled =
        step.opcode() == Opcode.ASHR
            ? range.shiftRight(width, width, true)
            : Range.of(Bits.zero(width));
    if (!settled.always(stay.comparison().negated(), premises.entry().range(stay.right()))) {
      return unknown;
    }
    int bits =
        switch (step.opcode()) {
          case SHL -> width - premises.entry().multiple(start).trailingZeros();
          case ASHR, SDIV -> range.magnitude().activeBits();
          default -> range.high(false).activeBits();
        };
    int left = Math.max(0, bits - (early == null ? 0 : bitsLost(early)));
    int iterations = (left + bitsLost(step) - 1) / bitsLost(step);
    Expr first = early == null ? start : quotient(session, start, early);
    Expr exact =
        first != null && iterations <= MAX_TERMS
            ? exactly(session, stay, first, step, iterations)
            : null;
    boolean usable = exact != null && !Values.isTooLarge(exact) && exact.isInvariantIn(loop);
    return (usable ? new ExitCount(exact, null, null) : unknown)
        .atMost(Bits.of(Integer.SIZE, iterations));
  }

  /** A value that is divided until it falls to a floor passes the test once for each term of 1. */
  private static @Nullable Expr exactly(
      CountSession session, Fact stay, Expr first, Binary step, int iterations) {
    Algebra algebra = session.algebra;
    Comparison comparison = stay.comparison();
    Bits bound = stay.right().constant();
    if (bound == null
        || !(comparison == Comparison.UGT
            || comparison == Comparison.UGE
            || (comparison == Comparison.NE && bound.isZero()))) {
      return null;
    }
    Expr least = algebra.constant(comparison == Comparison.UGE ? bound : bound.add(1));
    List<Expr> terms = new ArrayList<>(List.of(algebra.constant(first.width(), 0)));
    Expr value = first;
    for (int iteration = 0; iteration < iterations && value != null; iteration++) {
      terms.add(
          algebra.min(algebra.divide(value, least), algebra.constant(first.width(), 1), false));
      value = quotient(session, value, step);
    }
    return value == null ? null : algebra.add(terms);
  }

  /** What an unsigned shift or division by a constant makes of {@code value}. */
  private static @Nullable Expr quotient(CountSession session, Expr value, Binary step) {
    return switch (step.opcode()) {
      case UDIV -> session.algebra.divide(value, session.values.of(step.right()));
      case LSHR ->
          session.algebra.divide(
              value, session.algebra.constant(Bits.powerOfTwo(value.width(), bitsLost(step))));
      default -> null;
    };
  }

  /** How many significant bits a shift or division by a constant surely removes. */
  private static int bitsLost(Binary binary) {
    if (!(binary.right() instanceof IntConstant constant)) {
      return 0;
    }
    Bits amount = Values.bits(constant);
    return switch (binary.opcode()) {
      case SHL, LSHR, ASHR -> amount.atMost(amount.width());
      case UDIV, SDIV -> amount.isNegative() ? 0 : Math.max(0, amount.activeBits() - 1);
      default -> 0;
    };
  }
}
