package org.philog.analysis.scev;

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
final class Context extends Estimator {
  /** How long a chain of facts may be followed to bound one expression. */
  private static final int MAX_CHAIN = 3;

  private final Session session;
  private final @Nullable Loop entered;
  private final Map<Expr, Range> ranges = new HashMap<>();
  private final Map<Expr, Bits> multiples = new HashMap<>();
  private @Nullable List<Clue> clues;
  private int chain;

  Context(Session session, List<Clue> clues) {
    this.session = session;
    this.clues = clues;
    entered = null;
  }

  /** On entry to a loop. Its conditions are collected only if a question needs them. */
  Context(Session session, Loop entered) {
    this.session = session;
    this.entered = entered;
  }

  List<Clue> clues() {
    if (clues == null) {
      clues = List.of();
      if (entered != null) {
        clues = session.conditions.before(entered.header());
      }
    }
    return clues;
  }

  boolean proves(Comparison comparison, Expr left, Expr right) {
    return new Prover(session, this).proves(comparison, left, right);
  }

  @Override
  Range range(Expr expr) {
    Range known = expr instanceof Constant ? session.range(expr) : ranges.get(expr);
    if (known != null) {
      return known;
    }
    Range range = session.range(expr);
    if (clues().isEmpty()) {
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
    List<Clue> all = clues();
    for (int i = all.size() - 1; i >= 0; i--) {
      Clue clue = all.get(i);
      if (clue.leftCore.equals(core)) {
        range = bySide(range, expr, clue.left, clue.comparison, clue.right);
      }
      if (clue.rightCore.equals(core)) {
        range = bySide(range, expr, clue.right, clue.comparison.swapped(), clue.left);
      }
      if (compound && clue.isRelational() && clue.left.width() == expr.width()) {
        range = byDifference(byDifference(range, expr, clue, false), expr, clue, true);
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
    Expr subject = Clue.subject(side);
    Range ofSubject = shifted(session.range(subject), subject, known, expr);
    if (subject.equals(side)) {
      return shifted(known, expr, ofSubject.where(comparison, linked(other)), side);
    }
    Range wide = ofSubject.resize(side.width(), side.kind().isSigned());
    return shifted(
        known, expr, wide.where(comparison, linked(other)).resize(expr.width(), false), subject);
  }

  private Range byDifference(Range known, Expr expr, Clue clue, boolean opposite) {
    Expr difference = clue.difference(session.algebra, opposite);
    if (!session.bounds.core(difference).equals(session.bounds.core(expr))) {
      return known;
    }
    int width = expr.width();
    Comparison comparison = clue.comparison;
    Range gap =
        Range.full(width).where(comparison.withSign(false).swapped(), Range.of(Bits.zero(width)));
    if (!comparison.isEquality()) {
      boolean signed = comparison.isSigned();
      Bits most = linked(clue.right).high(signed).subtract(linked(clue.left).low(signed));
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
  Bits multiple(Expr expr) {
    Bits known = expr instanceof Constant constant ? constant.value() : multiples.get(expr);
    if (known != null) {
      return known;
    }
    Bits multiple = session.multiple(expr);
    multiples.put(expr, multiple);
    if (!expr.operands().isEmpty()) {
      multiple = both(multiple, multipleFromOperands(expr));
    }
    for (Clue clue : clues()) {
      if (clue.comparison == Comparison.EQ) {
        multiple = both(multiple, multipleBy(clue, expr));
      }
    }
    multiples.put(expr, multiple);
    return multiple;
  }

  /** From a test that a remainder is zero, or that low bits are equal. */
  private Bits multipleBy(Clue clue, Expr expr) {
    int width = expr.width();
    Bounds.Remainder remainder = clue.right.isZero() ? session.bounds.asRemainder(clue.left) : null;
    if (remainder != null && remainder.dividend().equals(expr)) {
      return session.multiple(remainder.divisor());
    }
    int bits = clue.left.width();
    if (bits < width && (clue.left.contains(Kind.TRUNCATE) || expr.kind().isExtension())) {
      Expr low = session.algebra.resize(expr, bits, false);
      if (low.equals(clue.difference(session.algebra, false))
          || low.equals(clue.difference(session.algebra, true))) {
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
