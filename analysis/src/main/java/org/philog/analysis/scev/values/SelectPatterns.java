package org.philog.analysis.scev.values;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.facts.Fact;
import org.philog.ir.Value;

/** Recognizes minima and maxima in a choice between two values, by a select or by a branch. */
final class SelectPatterns {
  private final ValueSession session;
  private final Algebra algebra;

  SelectPatterns(ValueSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  @Nullable Expr of(Value condition, Value ifTrue, Value ifFalse) {
    Expr yes = session.values.of(ifTrue);
    Expr no = session.values.of(ifFalse);
    Expr flag = session.values.of(condition);
    if (yes.equals(no) || flag instanceof Constant) {
      return flag.isZero() ? no : yes;
    }
    if (yes.isPointer()) {
      return null;
    }
    if (yes.width() == 1) {
      return no instanceof Constant
          ? logical(flag, yes, no)
          : yes instanceof Constant ? logical(algebra.not(flag), no, yes) : null;
    }
    Fact test = session.reader.test(condition, true);
    if (test.left().width() > yes.width()) {
      return null;
    }
    if (test.comparison().isEquality()) {
      return test.comparison() == Comparison.EQ ? onEqual(test, yes, no) : onEqual(test, no, yes);
    }
    return onOrder(test, yes, no);
  }

  private Expr logical(Expr flag, Expr chosen, Expr otherwise) {
    Expr change = algebra.subtract(chosen, otherwise);
    return algebra.add(otherwise, algebra.extremum(Kind.UMIN_SEQ, List.of(flag, change)));
  }

  private @Nullable Expr onOrder(Fact test, Expr yes, Expr no) {
    Comparison comparison = test.comparison();
    boolean signed = comparison.isSigned();
    Expr left = algebra.resize(test.left(), yes.width(), signed);
    Expr right = algebra.resize(test.right(), yes.width(), signed);
    Expr found = extremum(comparison, left, right, yes, no);
    if (found == null && right instanceof Constant bound) {
      // x > 4 is also x >= 5, and either may be the one that matches the choices.
      int nudge = comparison.isLess() == comparison.isStrict() ? -1 : 1;
      if (nudge < 0 ? !bound.value().isLowest(signed) : !bound.value().isHighest(signed)) {
        found = extremum(comparison, left, algebra.add(right, nudge), yes, no);
      }
    }
    return found;
  }

  /** {@code a > b ? a + x : b + x} is {@code max(a, b) + x}, and likewise for the other orders. */
  private @Nullable Expr extremum(Comparison comparison, Expr left, Expr right, Expr yes, Expr no) {
    Expr offset = algebra.subtract(yes, left);
    boolean max = !comparison.isLess();
    if (!offset.equals(algebra.subtract(no, right))) {
      offset = algebra.subtract(yes, right);
      max = !max;
      if (!offset.equals(algebra.subtract(no, left))) {
        return null;
      }
    }
    Kind kind = Kind.extremum(max, comparison.isSigned());
    return algebra.add(algebra.extremum(kind, List.of(left, right)), offset);
  }

  private @Nullable Expr onEqual(Fact test, Expr ifEqual, Expr otherwise) {
    if (!test.right().isZero()) {
      return null;
    }
    Expr tested = algebra.resize(test.left(), ifEqual.width(), false);
    Expr offset = algebra.subtract(otherwise, tested);
    Expr floor = algebra.subtract(ifEqual, offset);
    if (floor.isZero() || floor.isOne()) {
      return algebra.add(algebra.max(tested, floor, false), offset);
    }
    boolean shields =
        ifEqual.isZero()
            && (otherwise.kind() == Kind.UMIN || otherwise.kind() == Kind.UMIN_SEQ)
            && otherwise.operands().contains(tested);
    return shields ? algebra.extremum(Kind.UMIN_SEQ, List.of(tested, otherwise)) : null;
  }
}
