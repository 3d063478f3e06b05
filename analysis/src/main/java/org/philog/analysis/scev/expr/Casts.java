package org.philog.analysis.scev.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;

/**
 * Moves truncations and extensions towards the leaves. Truncation commutes with wrapping sums and
 * products; extension does only where they are proved not to wrap.
 */
final class Casts {
  private final Algebra algebra;
  private final Oracle oracle;

  Casts(Algebra algebra, Oracle oracle) {
    this.algebra = algebra;
    this.oracle = oracle;
  }

  Expr truncate(Expr expr, int width) {
    if (expr instanceof Constant constant) {
      return algebra.constant(constant.value().resize(width, false));
    }
    Kind kind = expr.kind();
    if (kind == Kind.TRUNCATE || kind.isExtension()) {
      return algebra.resize(expr.operand(0), width, kind.isSigned());
    }
    if (kind == Kind.RECURRENCE || kind == Kind.ADD || kind == Kind.MULTIPLY) {
      return resizeOperands(expr, width, false);
    }
    if (oracle.multiple(expr).trailingZeros() >= width) {
      return algebra.constant(width, 0);
    }
    return algebra.node(Kind.TRUNCATE, width, List.of(expr));
  }

  Expr extend(Expr expr, int width, boolean signed) {
    if (expr instanceof Constant constant) {
      return algebra.constant(constant.value().resize(width, signed));
    }
    Kind kind = expr.kind();
    if (kind == Kind.ZERO_EXTEND || (kind == Kind.SIGN_EXTEND && signed)) {
      return extend(expr.operand(0), width, kind.isSigned());
    }
    if (kind == Kind.TRUNCATE && oracle.range(expr.operand(0)).fits(expr.width(), signed)) {
      return algebra.resize(expr.operand(0), width, signed);
    }
    Expr pushed = push(expr, width, signed);
    if (pushed != null) {
      return pushed;
    }
    // The two extensions agree on what is not negative, and the unsigned one is canonical.
    boolean nonNegative = oracle.range(expr).isNonNegative();
    pushed = nonNegative ? push(expr, width, !signed) : null;
    if (pushed == null) {
      pushed = splitLowBits(expr, width, signed);
    }
    return pushed != null
        ? pushed
        : algebra.node(Kind.extension(signed && !nonNegative), width, List.of(expr));
  }

  private @Nullable Expr push(Expr expr, int width, boolean signed) {
    Kind kind = expr.kind();
    if (expr instanceof Recurrence recurrence) {
      return recurrence.isAffine() ? extendRecurrence(recurrence, width, signed) : null;
    }
    if (kind == Kind.ADD || kind == Kind.MULTIPLY) {
      return oracle.neverWraps(expr, NoWrap.of(signed))
          ? resizeOperands(expr, width, signed)
          : null;
    }
    boolean commutes = kind == Kind.DIVIDE || kind.isMax() || kind.isMin();
    return commutes && kind.isSigned() == signed ? resizeOperands(expr, width, signed) : null;
  }

  private @Nullable Expr extendRecurrence(Recurrence recurrence, int width, boolean signed) {
    boolean signedStep = oracle.neverWraps(recurrence, signed ? NoWrap.SIGNED : NoWrap.SIGNED_STEP);
    if (!signedStep && (signed || !oracle.neverWraps(recurrence, NoWrap.UNSIGNED))) {
      return null;
    }
    Expr start = extend(recurrence.start(), width, signed);
    Expr step = extend(recurrence.firstStep(), width, signedStep);
    Expr wide = algebra.recurrence(start, step, recurrence.loop());
    if (wide instanceof Recurrence extended && extended.loop() == recurrence.loop()) {
      wide.addFlags(NoWrap.SIGNED | (signed ? NoWrap.NONE : NoWrap.SIGNED_STEP));
    }
    return wide;
  }

  /** Takes out the part of a constant term that only fills bits which are otherwise zero. */
  private @Nullable Expr splitLowBits(Expr expr, int width, boolean signed) {
    if ((expr.kind() != Kind.ADD && expr.kind() != Kind.RECURRENCE)
        || !(expr.operand(0) instanceof Constant constant)) {
      return null;
    }
    int zeros = expr.width() - 1;
    for (Expr operand : expr.operands().subList(1, expr.operands().size())) {
      zeros = Math.min(zeros, oracle.multiple(operand).trailingZeros());
    }
    Bits low = constant.value().and(Bits.powerOfTwo(expr.width(), zeros).add(-1));
    if (low.isZero()) {
      return null;
    }
    Expr rest = algebra.add(expr, algebra.constant(low.negate()));
    return algebra.add(
        algebra.resize(rest, width, signed), algebra.constant(low.resize(width, false)));
  }

  private Expr resizeOperands(Expr expr, int width, boolean signed) {
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      operands.add(algebra.resize(operand, width, signed));
    }
    return algebra.rebuild(expr, operands);
  }
}
