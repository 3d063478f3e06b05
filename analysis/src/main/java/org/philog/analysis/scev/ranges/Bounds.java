package org.philog.analysis.scev.ranges;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.facts.LoopCount;

/** The ranges and divisors that hold wherever an expression has a value. */
public final class Bounds extends Estimator {
  private static final int FINAL = -1;

  /** What is cached for one expression. */
  private static final class Entry {
    @Nullable Range range;

    /** {@link #FINAL}, or the epoch for which a range that awaits some loop's count is kept. */
    int epoch;

    @Nullable Bits multiple;
    @Nullable Expr core;
    @Nullable Remainder remainder;
  }

  /** The operands of an unsigned remainder. */
  record Remainder(Expr dividend, Expr divisor) {}

  private final RangeSession session;
  private final ValueBounds leaves;
  private final List<@Nullable Entry> entries = new ArrayList<>();
  private int epoch;
  private int provisionalUses;

  Bounds(RangeSession session) {
    this.session = session;
    leaves = new ValueBounds(session);
  }

  private Entry entry(Expr expr) {
    while (entries.size() <= expr.id()) {
      entries.add(null);
    }
    Entry entry = entries.get(expr.id());
    if (entry == null) {
      entry = new Entry();
      entries.set(expr.id(), entry);
    }
    return entry;
  }

  /** Called when a loop has been counted. */
  public void expireProvisional() {
    epoch++;
  }

  /** Called when a recurrence has gained flags. */
  void expire(Recurrence recurrence) {
    entry(recurrence).range = null;
  }

  @Override
  Range range(Expr expr) {
    Entry entry = entry(expr);
    if (entry.range != null && (entry.epoch == FINAL || entry.epoch == epoch)) {
      provisionalUses += entry.epoch == FINAL ? 0 : 1;
      return entry.range;
    }
    Range range = expr instanceof Constant constant ? Range.of(constant.value()) : null;
    int before = provisionalUses;
    if (range == null) {
      // This is the answer to a question that comes back round to the same expression.
      entry.range = Range.full(expr.width());
      entry.epoch = FINAL;
      range = compute(expr).multiplesOf(multiple(expr));
      if (entry.remainder != null) {
        range = asRemainder(range, entry.remainder.dividend(), entry.remainder.divisor());
      }
    }
    entry.range = range;
    entry.epoch = provisionalUses == before ? FINAL : epoch;
    return range;
  }

  private Range compute(Expr expr) {
    if (expr.kind() == Kind.VSCALE) {
      return leaves.vscale(expr.width());
    }
    if (!(expr instanceof Unknown) && !(expr instanceof Recurrence)) {
      return rangeFromOperands(expr);
    }
    if (!session.enter()) {
      return Range.full(expr.width());
    }
    Range range =
        expr instanceof Unknown unknown ? leaves.range(unknown) : ofRecurrence((Recurrence) expr);
    session.leave();
    return range;
  }

  private Range ofRecurrence(Recurrence recurrence) {
    int width = recurrence.width();
    LoopCount count = session.countIfSettled(recurrence.loop());
    provisionalUses += count == null ? 1 : 0;
    Bits iterations = count == null ? null : count.maxBackedges();
    int flags = recurrence.knownFlags();
    Range range = Range.full(width);
    if (iterations == null && flags == NoWrap.NONE) {
      return range;
    }
    Context entry = session.contexts.entry(recurrence.loop());
    Range start = entry.range(recurrence.start());
    Range step = entry.range(session.algebra.step(recurrence));
    if (iterations != null) {
      range = within(start, step, iterations);
    }
    if (NoWrap.has(flags, NoWrap.UNSIGNED)) {
      range = range.intersect(onwards(start, true, false));
    }
    if (step.isNonNegative() || step.isNonPositive()) {
      if (NoWrap.has(flags, NoWrap.SIGNED)) {
        range = range.intersect(onwards(start, step.isNonNegative(), true));
      }
      if (NoWrap.has(flags, NoWrap.SIGNED_STEP)) {
        range = range.intersect(onwards(start, step.isNonNegative(), false));
      }
    }
    return range;
  }

  /** The values that are at most {@code iterations} steps from a start. */
  public static Range within(Range start, Range step, Bits iterations) {
    int width = start.width();
    if (!iterations.fits(width, false)) {
      return Range.full(width);
    }
    Range all = Range.from(Bits.zero(width), iterations.resize(width, false));
    return start.add(step.multiply(all)).intersect(start.add(step.negate().multiply(all).negate()));
  }

  private static Range onwards(Range start, boolean up, boolean signed) {
    return up
        ? Range.from(start.low(signed), Bits.highest(start.width(), signed))
        : Range.from(Bits.lowest(start.width(), signed), start.high(signed));
  }

  @Override
  Bits multiple(Expr expr) {
    if (expr instanceof Constant constant) {
      return constant.value();
    }
    Entry entry = entry(expr);
    if (entry.multiple == null) {
      entry.multiple = Bits.one(expr.width());
      if (!expr.operands().isEmpty()) {
        entry.multiple = multipleFromOperands(expr);
      } else if (expr instanceof Unknown unknown && session.enter()) {
        entry.multiple = Bits.powerOfTwo(expr.width(), leaves.trailingZeros(unknown));
        session.leave();
      }
    }
    return entry.multiple;
  }

  /** Records that {@code result} is {@code dividend urem divisor}, and returns it. */
  Expr noteRemainder(Expr result, Expr dividend, Expr divisor) {
    if (result.size() > dividend.size() && result.size() > divisor.size()) {
      entry(result).remainder = new Remainder(dividend, divisor);
      entry(result).range = null;
    }
    return result;
  }

  @Nullable Remainder asRemainder(Expr expr) {
    return entry(expr).remainder;
  }

  /** The expression less its {@link #offset}. */
  Expr core(Expr expr) {
    Entry entry = entry(expr);
    if (entry.core == null) {
      entry.core = session.algebra.add(expr, session.algebra.constant(offset(expr).negate()));
    }
    return entry.core;
  }

  /** The constant term, which in a recurrence is that of its start. */
  static Bits offset(Expr expr) {
    if (expr instanceof Constant constant) {
      return constant.value();
    }
    if (expr instanceof Recurrence recurrence) {
      return offset(recurrence.start());
    }
    if (expr.kind() == Kind.ADD) {
      for (Expr term : expr.operands()) {
        if (term instanceof Constant || term instanceof Recurrence) {
          return offset(term);
        }
      }
    }
    return Bits.zero(expr.width());
  }
}
