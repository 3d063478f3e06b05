package org.philog.analysis.scev.ranges;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.facts.Fact;

/** A fact that is known to hold, in the form in which a {@link Context} searches for it. */
public final class Guard {
  /** An equality, or an order that puts {@link #left} below {@link #right}. */
  final Comparison comparison;

  final Expr left;
  final Expr right;

  /** What each side tells about: itself, or what it extends, less any constant term. */
  final Expr leftCore;

  final Expr rightCore;
  private @Nullable Expr difference;
  private @Nullable Expr oppositeDifference;

  private Guard(RangeSession session, Comparison comparison, Expr left, Expr right) {
    this.comparison = comparison;
    this.left = left;
    this.right = right;
    leftCore = session.bounds.core(subject(left));
    rightCore = session.bounds.core(subject(right));
  }

  public static Expr subject(Expr side) {
    return side.kind().isExtension() ? side.operand(0) : side;
  }

  /** Adds the fact, and what follows from it about the operands of a minimum or maximum. */
  public static void add(RangeSession session, Fact given, List<Guard> guards) {
    Fact fact = narrowed(session.algebra, given);
    Comparison comparison = fact.comparison();
    if (comparison == Comparison.NE && fact.right().isZero() && fact.left().kind().isMin()) {
      fact = fact.with(Comparison.UGT);
    }
    if (!fact.comparison().isEquality() && !fact.comparison().isLess()) {
      fact = fact.swapped();
    }
    addLess(session, fact.comparison(), fact.left(), fact.right(), guards);
    if (given.sameSign()
        && !comparison.isEquality()
        && fact.left().width() == given.left().width()) {
      Comparison other = fact.comparison().withSign(!fact.comparison().isSigned());
      addLess(session, other, fact.left(), fact.right(), guards);
    }
  }

  private static void addLess(
      RangeSession session, Comparison comparison, Expr left, Expr right, List<Guard> guards) {
    guards.add(new Guard(session, comparison, left, right));
    if (comparison.isEquality()) {
      return;
    }
    if (left.kind() == Kind.extremum(true, comparison.isSigned())) {
      for (Expr operand : left.operands()) {
        guards.add(new Guard(session, comparison, operand, right));
      }
    }
    if (right.kind().isMin() && right.kind().isSigned() == comparison.isSigned()) {
      for (Expr operand : right.operands()) {
        guards.add(new Guard(session, comparison, left, operand));
      }
    }
  }

  /** The same comparison without the extension that both sides have, or a constant could have. */
  static Fact narrowed(Algebra algebra, Fact fact) {
    Expr extended = fact.left().kind().isExtension() ? fact.left() : fact.right();
    if (!extended.kind().isExtension()
        || !isLike(fact.left(), extended)
        || !isLike(fact.right(), extended)) {
      return fact;
    }
    int width = extended.operand(0).width();
    // Sign extension keeps both orders. After zero extension, both are the unsigned one.
    Comparison comparison =
        extended.kind().isSigned() ? fact.comparison() : fact.comparison().withSign(false);
    return new Fact(
        comparison,
        algebra.resize(fact.left(), width, false),
        algebra.resize(fact.right(), width, false));
  }

  private static boolean isLike(Expr side, Expr extended) {
    int width = extended.operand(0).width();
    return side instanceof Constant constant
        ? constant.value().fits(width, extended.kind().isSigned())
        : side.kind() == extended.kind() && side.operand(0).width() <= width;
  }

  /** {@code right - left} or, if {@code opposite}, {@code left - right}. */
  Expr difference(Algebra algebra, boolean opposite) {
    if (difference == null || oppositeDifference == null) {
      difference = algebra.subtract(right, left);
      oppositeDifference = algebra.negate(difference);
    }
    return opposite ? oppositeDifference : difference;
  }

  boolean isRelational() {
    return !(left instanceof Constant) && !(right instanceof Constant);
  }
}
