package org.philog.analysis.scev.ranges;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;

/** What is known at one place: ranges and divisors, narrowed by the conditions that hold there. */
public final class Context extends Estimator {
  /** How long a chain of facts may be followed to bound one expression. */
  private static final int MAX_CHAIN = 3;

  private final RangeSession session;
  private final @Nullable Loop entered;
  private final Map<Expr, Range> ranges = new HashMap<>();
  private final Map<Expr, Bits> multiples = new HashMap<>();
  private @Nullable List<Guard> guards;
  private int chain;

  public Context(RangeSession session, List<Guard> guards) {
    this.session = session;
    this.guards = guards;
    entered = null;
  }

  /** On entry to a loop. Its conditions are collected only if a question needs them. */
  public Context(RangeSession session, Loop entered) {
    this.session = session;
    this.entered = entered;
  }

  List<Guard> guards() {
    if (guards == null) {
      guards = List.of();
      if (entered != null) {
        guards = session.conditions.before(entered.header());
      }
    }
    return guards;
  }

  public boolean proves(Comparison comparison, Expr left, Expr right) {
    return new Prover(session, this).proves(comparison, left, right);
  }

  @Override
  public Range range(Expr expr) {
    Range known = expr instanceof Constant ? session.range(expr) : ranges.get(expr);
    if (known != null) {
      return known;
    }
    Range range = session.range(expr);
    if (guards().isEmpty()) {
      return range;
    }
    ranges.put(expr, range);
    if (!expr.operands().isEmpty() && !(expr instanceof Recurrence)) {
      range = range.intersect(rangeFromOperands(expr));
    }
    Bounds.Remainder remainder = session.bounds.asRemainder(expr);
    if (remainder != null) {
      range = asRemainder(range, remainder.dividend(), remainder.divisor());
    }
    range = narrowed(expr, range).multiplesOf(multiple(expr));
    ranges.put(expr, range);
    return range;
  }

  private Range narrowed(Expr expr, Range known) {
    Expr core = session.bounds.core(expr);
    Range range = known;
    boolean compound = core.kind() == Kind.ADD || core instanceof Recurrence;
    if (!core.equals(expr) && compound) {
      range = shifted(range, expr, range(core), core);
    }
    // Backwards, so that x != 0 from far away can be followed by x != 1 nearer by.
    List<Guard> all = guards();
    for (int i = all.size() - 1; i >= 0; i--) {
      Guard guard = all.get(i);
      if (guard.leftCore.equals(core)) {
        range = bySide(range, expr, guard.left, guard.comparison, guard.right);
      }
      if (guard.rightCore.equals(core)) {
        range = bySide(range, expr, guard.right, guard.comparison.swapped(), guard.left);
      }
      if (compound && guard.isRelational() && guard.left.width() == expr.width()) {
        range = byDifference(byDifference(range, expr, guard, false), expr, guard, true);
      }
    }
    return range;
  }

  /** Narrows the range of {@code expr} by that of {@code other}, a constant away from it. */
  private static Range shifted(Range known, Expr expr, Range ofOther, Expr other) {
    Bits distance = Bounds.offset(expr).subtract(Bounds.offset(other));
    return known.intersect(distance.isZero() ? ofOther : ofOther.add(Range.of(distance)));
  }

  private Range bySide(Range known, Expr expr, Expr side, Comparison comparison, Expr other) {
    Expr subject = Guard.subject(side);
    Range ofSubject = shifted(session.range(subject), subject, known, expr);
    if (subject.equals(side)) {
      return shifted(known, expr, ofSubject.where(comparison, linked(other)), side);
    }
    Range wide = ofSubject.resize(side.width(), side.kind().isSigned());
    return shifted(
        known, expr, wide.where(comparison, linked(other)).resize(expr.width(), false), subject);
  }

  private Range byDifference(Range known, Expr expr, Guard guard, boolean opposite) {
    Expr difference = guard.difference(session.algebra, opposite);
    if (!session.bounds.core(difference).equals(session.bounds.core(expr))) {
      return known;
    }
    int width = expr.width();
    Comparison comparison = guard.comparison;
    Range gap =
        Range.full(width).where(comparison.withSign(false).swapped(), Range.of(Bits.zero(width)));
    if (!comparison.isEquality()) {
      boolean signed = comparison.isSigned();
      Bits most = linked(guard.right).high(signed).subtract(linked(guard.left).low(signed));
      gap = gap.where(Comparison.ULE, Range.of(most));
    }
    return shifted(known, expr, opposite ? gap.negate() : gap, difference);
  }

  private Range linked(Expr other) {
    if (chain >= MAX_CHAIN) {
      return session.range(other);
    }
    chain++;
    Range range = range(other);
    chain--;
    return range;
  }

  @Override
  public Bits multiple(Expr expr) {
    Bits known = expr instanceof Constant constant ? constant.value() : multiples.get(expr);
    if (known != null) {
      return known;
    }
    Bits multiple = session.multiple(expr);
    multiples.put(expr, multiple);
    if (!expr.operands().isEmpty()) {
      multiple = both(multiple, multipleFromOperands(expr));
    }
    for (Guard guard : guards()) {
      if (guard.comparison == Comparison.EQ) {
        multiple = both(multiple, multipleBy(guard, expr));
      }
    }
    multiples.put(expr, multiple);
    return multiple;
  }

  /** From a test that a remainder is zero, or that low bits are equal. */
  private Bits multipleBy(Guard guard, Expr expr) {
    int width = expr.width();
    Bounds.Remainder remainder =
        guard.right.isZero() ? session.bounds.asRemainder(guard.left) : null;
    if (remainder != null && remainder.dividend().equals(expr)) {
      return session.multiple(remainder.divisor());
    }
    int bits = guard.left.width();
    if (bits < width && (guard.left.contains(Kind.TRUNCATE) || expr.kind().isExtension())) {
      Expr low = session.algebra.resize(expr, bits, false);
      if (low.equals(guard.difference(session.algebra, false))
          || low.equals(guard.difference(session.algebra, true))) {
        return Bits.powerOfTwo(width, bits);
      }
    }
    return Bits.one(width);
  }

  private static Bits both(Bits a, Bits b) {
    if (a.isMultipleOf(b) || b.isMultipleOf(a)) {
      return a.isMultipleOf(b) ? a : b;
    }
    Bits rest = b.divide(a.gcd(b), false);
    return a.multiplyOverflows(rest, false) ? a : a.multiply(rest);
  }
}
