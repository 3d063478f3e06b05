package org.philog.analysis.scev.ranges;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.DefinedValues;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.values.Phis;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Proves the no-wrap flags that belong to an expression, and so to every value that has it. For a
 * recurrence they cover each iteration that runs.
 */
public final class Wrapping {
  private static final int[] EXACT_FLAGS = {NoWrap.SIGNED, NoWrap.SIGNED_STEP, NoWrap.UNSIGNED};

  /** How much was known of a recurrence's loop when it was last examined, and by what means. */
  private enum Effort {
    WHILE_COUNTING,
    BY_MAXIMUM,
    BY_EVERYTHING
  }

  private final RangeSession session;
  private final Algebra algebra;
  private final Map<Recurrence, Effort> examined = new HashMap<>();

  Wrapping(RangeSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  boolean holds(Expr expr, int flag) {
    if (NoWrap.has(expr.knownFlags(), flag)) {
      return true;
    }
    if (expr instanceof Recurrence recurrence) {
      if (recurrence.isAffine() && session.enter()) {
        examine(recurrence, flag);
        session.leave();
      }
      return NoWrap.has(expr.knownFlags(), flag);
    }
    return (expr.kind() == Kind.ADD || expr.kind() == Kind.MULTIPLY)
        && (flag == NoWrap.SIGNED || flag == NoWrap.UNSIGNED)
        && session.bounds.neverOverflows(expr, flag == NoWrap.SIGNED);
  }

  /** Proves and records every flag that it can. */
  public int all(Expr expr) {
    for (int flag : EXACT_FLAGS) {
      if (holds(expr, flag)) {
        expr.addFlags(flag);
      }
    }
    return expr.knownFlags();
  }

  /** Takes over the flags of a counter's increment, where poison in it is undefined behaviour. */
  void noteSource(Recurrence recurrence, Phi phi) {
    Loop loop = recurrence.loop();
    if (!recurrence.isAffine()) {
      return;
    }
    int flags = NoWrap.NONE;
    int width = 2 * recurrence.width();
    Expr signed = session.widening.wideStep(phi, loop, width, true, 0);
    Expr unsigned = session.widening.wideStep(phi, loop, width, false, 0);
    for (int flag : EXACT_FLAGS) {
      Expr step = flag == NoWrap.SIGNED ? signed : unsigned;
      flags |= step != null && session.widening.isExtendedStep(step, recurrence, flag) ? flag : 0;
    }
    if (flags == NoWrap.NONE) {
      return;
    }
    DefinedValues defined = session.contexts.defined(loop);
    List<Value> next = Phis.incoming(session, phi, loop, true);
    if (defined.isDefinedOnEveryIteration(phi)
        || (next.size() == 1 && defined.isDefinedBeforeBackEdge(next.get(0)))) {
      record(recurrence, flags);
    }
    if (next.size() == 1
        && defined.isDefinedOnEveryIteration(next.get(0))
        && algebra.next(recurrence) instanceof Recurrence following) {
      record(following, flags);
    }
  }

  private void record(Recurrence recurrence, int proved) {
    int flags = proved | recurrence.knownFlags();
    if (NoWrap.has(flags, NoWrap.SIGNED | NoWrap.UNSIGNED | NoWrap.SIGNED_STEP)) {
      flags |= NoWrap.SELF;
      if (session.range(recurrence.firstStep()).isNonNegative()
          && (NoWrap.has(flags, NoWrap.UNSIGNED | NoWrap.SIGNED_STEP)
              || session.range(recurrence.start()).isNonNegative())) {
        flags |= NoWrap.UNSIGNED | NoWrap.SIGNED_STEP;
      }
    }
    if (flags != recurrence.knownFlags()) {
      recurrence.addFlags(flags);
      session.bounds.expire(recurrence);
    }
  }

  /** Tries the cheap proofs first, and the others only while {@code wanted} is missing. */
  private void examine(Recurrence recurrence, int wanted) {
    LoopCount count = session.countIfSettled(recurrence.loop());
    Effort spent = examined.get(recurrence);
    if (count == null) {
      if (spent == null) {
        examined.put(recurrence, Effort.WHILE_COUNTING);
        byBackEdge(recurrence);
      }
      return;
    }
    if (spent == null || spent == Effort.WHILE_COUNTING) {
      examined.put(recurrence, Effort.BY_MAXIMUM);
      byMaximum(recurrence, count);
    }
    if (spent != Effort.BY_EVERYTHING && !NoWrap.has(recurrence.knownFlags(), wanted)) {
      examined.put(recurrence, Effort.BY_EVERYTHING);
      byLastValue(recurrence, count);
      byBackEdge(recurrence);
    }
  }

  private void byMaximum(Recurrence recurrence, LoopCount count) {
    Bits most = count.maxBackedges();
    int width = recurrence.width();
    if (most == null || !most.fits(width, false)) {
      return;
    }
    Context entry = session.contexts.entry(recurrence.loop());
    Range start = entry.range(recurrence.start());
    Range step = entry.range(recurrence.firstStep());
    Bits iterations = most.resize(width, false);
    int flags = step.magnitude().multiplyOverflows(iterations, false) ? NoWrap.NONE : NoWrap.SELF;
    record(recurrence, flags | travelFlags(start, step, iterations));
  }

  /** The flags that hold for up to {@code iterations} steps from any value of {@code from}. */
  private static int travelFlags(Range from, Range step, Bits iterations) {
    Bits zero = Bits.zero(from.width());
    Bits rise = step.high(true).max(zero, true);
    Bits fall = step.low(true).min(zero, true).negate();
    int flags = NoWrap.NONE;
    if (fits(step.high(false), iterations, from.roomAbove(false))) {
      flags |= NoWrap.UNSIGNED;
    }
    if (fits(rise, iterations, from.roomAbove(true))
        && fits(fall, iterations, from.roomBelow(true))) {
      flags |= NoWrap.SIGNED;
    }
    if (fits(rise, iterations, from.roomAbove(false))
        && fits(fall, iterations, from.roomBelow(false))) {
      flags |= NoWrap.SIGNED_STEP;
    }
    return flags;
  }

  private static boolean fits(Bits stride, Bits iterations, Bits room) {
    return !stride.multiplyOverflows(iterations, false)
        && !room.less(stride.multiply(iterations), false);
  }

  /** One that travels less than full circle, and ends ahead of its start, never wrapped. */
  private void byLastValue(Recurrence recurrence, LoopCount count) {
    Expr backedges = count.backedges();
    if (backedges == null
        || !(recurrence.firstStep() instanceof Constant step)
        || !isWithinOneCircle(step.value(), count)) {
      return;
    }
    Context entry = session.contexts.entry(recurrence.loop());
    Expr start = algebra.toInteger(recurrence.start());
    Expr last = algebra.toInteger(algebra.atIteration(recurrence, backedges));
    boolean up = !step.value().isNegative();
    if (entry.proves(Comparison.ordered(up, false, true), start, last)) {
      record(recurrence, NoWrap.SIGNED);
    }
    if (entry.proves(Comparison.ordered(up, false, false), start, last)) {
      record(recurrence, NoWrap.SIGNED_STEP);
    }
  }

  private static boolean isWithinOneCircle(Bits step, LoopCount count) {
    Bits most = count.maxBackedges();
    return most != null
        && most.fits(step.width(), false)
        && !step.abs().multiplyOverflows(most.resize(step.width(), false), false);
  }

  /** The conditions for going round again may leave room for another step. */
  private void byBackEdge(Recurrence recurrence) {
    Loop loop = recurrence.loop();
    int mark = session.values.mark();
    int before = recurrence.knownFlags();
    Context entry = session.contexts.entry(loop);
    Context backEdge = session.contexts.backEdge(loop);
    Expr integer = algebra.toInteger(recurrence);
    Range step = entry.range(recurrence.firstStep());
    Range arriving =
        entry
            .range(algebra.toInteger(recurrence.start()))
            .union(backEdge.range(algebra.add(integer, recurrence.firstStep())));
    Range leaving = backEdge.range(integer).intersect(arriving);
    record(recurrence, travelFlags(leaving, step, Bits.one(recurrence.width())));
    if (recurrence.knownFlags() != before) {
      session.values.forgetSince(mark, null);
    }
  }
}
