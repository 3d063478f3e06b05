package org.philog.analysis.scev.ranges;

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
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.facts.Iterations;
import org.philog.analysis.scev.flow.Loop;

/**
 * Proves comparisons in a context. Every order becomes {@code a + gap <= b} over the true integers,
 * with a gap of 0 or 1. It is shown by ranges, by a constant difference that does not wrap, by the
 * shape of either side, by a short chain of known facts, or by induction over a loop.
 */
final class Prover {
  private static final int MAX_DEPTH = 2;

  /** A proof gives up after this many subgoals. */
  private static final int MAX_GOALS = 200;

  private static final long UNRELATED = Long.MIN_VALUE;

  private final RangeSession session;
  private final Algebra algebra;
  private final Context context;
  private int goals;

  Prover(RangeSession session, Context context) {
    this.session = session;
    this.context = context;
    algebra = session.algebra;
  }

  boolean proves(Comparison comparison, Expr left, Expr right) {
    if (left instanceof Constant a && right instanceof Constant b) {
      return comparison.holds(a.value(), b.value());
    }
    if (!session.enter()) {
      return false;
    }
    boolean proved = directly(comparison, left, right) || byInduction(comparison, left, right);
    session.leave();
    return proved;
  }

  private boolean directly(Comparison comparison, Expr left, Expr right) {
    if (!comparison.isEquality()) {
      int gap = comparison.isStrict() ? 1 : 0;
      return comparison.isLess()
          ? below(left, right, gap, comparison.isSigned(), MAX_DEPTH)
          : below(right, left, gap, comparison.isSigned(), MAX_DEPTH);
    }
    Range zero = Range.of(Bits.zero(left.width()));
    return context.range(left).always(comparison, context.range(right))
        || context.range(algebra.subtract(left, right)).always(comparison, zero);
  }

  private boolean below(Expr a, Expr b, long gap, boolean signed, int depth) {
    if (gap > 1 || goals++ > MAX_GOALS) {
      return false;
    }
    Comparison order = Comparison.ordered(true, gap > 0, signed);
    if (context.range(a).always(order, context.range(b))) {
      return true;
    }
    long distance = distance(a, b, signed);
    if (distance != UNRELATED) {
      return distance >= gap;
    }
    return byDifference(a, b, gap, signed)
        || (depth > 0
            && (byShape(a, b, gap, signed, depth - 1) || byFacts(a, b, gap, signed, depth - 1)));
  }

  /** The true value of {@code b - a}, where that is a small constant. */
  private long distance(Expr a, Expr b, boolean signed) {
    if (a.equals(b)) {
      return 0;
    }
    if (!session.bounds.core(a).equals(session.bounds.core(b))) {
      return UNRELATED;
    }
    Bits delta = Bounds.offset(b).subtract(Bounds.offset(a));
    if (delta.abs().isNegative() || !delta.fits(Integer.SIZE, true)) {
      return UNRELATED;
    }
    Range size = Range.of(delta.abs());
    if (context.range(delta.isNegative() ? b : a).addNeverOverflows(size, signed)
        || context.range(delta.isNegative() ? a : b).subtractNeverOverflows(size, signed)) {
      return delta.toLong(true);
    }
    return inStep(a, b, signed) ? distance(a.operand(0), b.operand(0), signed) : UNRELATED;
  }

  /** Whether two recurrences keep the true distance that they start with. */
  private static boolean inStep(Expr a, Expr b, boolean signed) {
    int flags = signed ? NoWrap.SIGNED : NoWrap.UNSIGNED | NoWrap.SIGNED_STEP;
    return a instanceof Recurrence x
        && b instanceof Recurrence y
        && x.loop().equals(y.loop())
        && x.firstStep().equals(y.firstStep())
        && NoWrap.has(x.knownFlags() & y.knownFlags(), flags);
  }

  private boolean byDifference(Expr a, Expr b, long gap, boolean signed) {
    if (a instanceof Constant || b instanceof Constant) {
      return false;
    }
    Range difference = context.range(algebra.subtract(b, a));
    return (gap <= 0 || difference.isNonZero())
        && (!signed || difference.isNonNegative())
        && (context.range(a).addNeverOverflows(difference, signed)
            || context.range(b).subtractNeverOverflows(difference, signed));
  }

  private boolean byShape(Expr a, Expr b, long gap, boolean signed, int depth) {
    Fact narrow = Guard.narrowed(algebra, new Fact(Comparison.ordered(true, false, signed), a, b));
    if (narrow.left().width() < a.width()) {
      return below(narrow.left(), narrow.right(), gap, narrow.comparison().isSigned(), depth + 1);
    }
    if (byOperands(a, b, true, gap, signed, depth) || byOperands(b, a, false, gap, signed, depth)) {
      return true;
    }
    if (a.kind() == Kind.DIVIDE
        && (!signed || context.range(a.operand(0)).isNonNegative())
        && below(a.operand(0), b, gap, signed, depth)) {
      return true;
    }
    Expr rounded = unrounded(a);
    if (rounded != null && !signed && below(rounded, b, gap, false, depth)) {
      return true;
    }
    return (inStep(a, b, signed) && below(a.operand(0), b.operand(0), gap, signed, depth))
        || (moves(a, false, signed) && below(a.operand(0), b, gap, signed, depth))
        || (moves(b, true, signed) && below(a, b.operand(0), gap, signed, depth));
  }

  /** The {@code x} of {@code c * (x /u c)}. */
  private static @Nullable Expr unrounded(Expr expr) {
    return expr.kind() == Kind.MULTIPLY
            && expr.operands().size() == 2
            && expr.operand(1).kind() == Kind.DIVIDE
            && expr.operand(1).operand(1).equals(expr.operand(0))
        ? expr.operand(1).operand(0)
        : null;
  }

  /** A minimum is below something if any operand is; a maximum, if all are. Above, the reverse. */
  private boolean byOperands(
      Expr extremum, Expr other, boolean isLower, long gap, boolean signed, int depth) {
    Kind kind = extremum.kind();
    if (!kind.isMin() && !kind.isMax()) {
      return false;
    }
    boolean anySuffices = kind.isMin() == isLower && kind.isSigned() == signed;
    for (Expr operand : extremum.operands()) {
      boolean holds =
          isLower
              ? below(operand, other, gap, signed, depth)
              : below(other, operand, gap, signed, depth);
      if (holds == anySuffices) {
        return holds;
      }
    }
    return !anySuffices;
  }

  /** Whether a recurrence never falls or, if not {@code up}, never rises. */
  private boolean moves(Expr expr, boolean up, boolean signed) {
    if (!(expr instanceof Recurrence recurrence) || !recurrence.isAffine()) {
      return false;
    }
    Range step = context.range(recurrence.firstStep());
    return ((up ? step.isNonNegative() : step.isNonPositive())
            && session.neverWraps(expr, signed ? NoWrap.SIGNED : NoWrap.SIGNED_STEP))
        || (up && !signed && NoWrap.has(expr.knownFlags(), NoWrap.UNSIGNED));
  }

  private boolean byFacts(Expr a, Expr b, long gap, boolean signed, int depth) {
    boolean extended =
        a.contains(Kind.ZERO_EXTEND)
            || a.contains(Kind.SIGN_EXTEND)
            || b.contains(Kind.ZERO_EXTEND)
            || b.contains(Kind.SIGN_EXTEND);
    for (Guard guard : context.guards()) {
      int width = guard.left.width();
      if (guard.isRelational()
          && (width == a.width() || (width < a.width() && extended))
          && byFact(guard, a, b, gap, signed, depth)) {
        return true;
      }
    }
    return false;
  }

  private boolean byFact(Guard guard, Expr a, Expr b, long gap, boolean signed, int depth) {
    Comparison known = guard.comparison;
    if (known == Comparison.NE) {
      return gap == 1
          && ((guard.left.equals(a) && guard.right.equals(b))
              || (guard.left.equals(b) && guard.right.equals(a)))
          && below(a, b, 0, signed, depth + 1);
    }
    if (known == Comparison.EQ) {
      return guard.left.width() == a.width()
          && (through(a, guard.left, guard.right, b, gap, signed, depth)
              || through(a, guard.right, guard.left, b, gap, signed, depth));
    }
    long rest = gap - (known.isStrict() ? 1 : 0);
    if (guard.left.width() == a.width()) {
      return (isNear(a, guard.left) || isNear(guard.right, b))
          && holdsAs(guard, signed)
          && through(a, guard.left, guard.right, b, rest, signed, depth);
    }
    return (holdsAs(guard, false) && throughExtended(guard, false, a, b, rest, signed, depth))
        || (holdsAs(guard, signed) && throughExtended(guard, true, a, b, rest, signed, depth));
  }

  private boolean isNear(Expr a, Expr b) {
    return session.bounds.core(a).equals(session.bounds.core(b));
  }

  /** An order also holds with the other sign where both sides are known not to be negative. */
  private boolean holdsAs(Guard guard, boolean signed) {
    return guard.comparison.isSigned() == signed
        || context.range(signed ? guard.right : guard.left).isNonNegative();
  }

  private boolean throughExtended(
      Guard guard, boolean bySign, Expr a, Expr b, long gap, boolean signed, int depth) {
    Expr low = algebra.resize(guard.left, a.width(), bySign);
    return through(a, low, algebra.resize(guard.right, a.width(), bySign), b, gap, signed, depth);
  }

  /** Given {@code low <= high}, shows that {@code a} to low and high to {@code b} span the gap. */
  private boolean through(
      Expr a, Expr low, Expr high, Expr b, long gap, boolean signed, int depth) {
    long first = distance(a, low, signed);
    long last = distance(high, b, signed);
    if (first != UNRELATED) {
      return last != UNRELATED
          ? first + last >= gap
          : below(high, b, Math.max(0, gap - first), signed, depth);
    }
    return last != UNRELATED && below(a, low, Math.max(0, gap - last), signed, depth);
  }

  /**
   * What holds in the first iteration, and for the next iteration whenever there is one, always
   * holds.
   */
  private boolean byInduction(Comparison comparison, Expr left, Expr right) {
    Loop loop = left instanceof Recurrence recurrence ? recurrence.loop() : null;
    if (right instanceof Recurrence recurrence && (loop == null || !right.isInvariantIn(loop))) {
      loop = recurrence.loop();
    }
    if (loop == null || session.countIfSettled(loop) == null) {
      return false;
    }
    return holdsFor(
            session.contexts.entry(loop),
            comparison,
            Iterations.first(algebra, left, loop),
            Iterations.first(algebra, right, loop))
        && holdsFor(
            session.contexts.backEdge(loop),
            comparison,
            Iterations.next(algebra, left, loop),
            Iterations.next(algebra, right, loop));
  }

  private boolean holdsFor(
      Context place, Comparison comparison, @Nullable Expr left, @Nullable Expr right) {
    return left != null
        && right != null
        && new Prover(session, place).directly(comparison, left, right);
  }
}
