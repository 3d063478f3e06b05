package org.philog.analysis.lsr.search;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Test;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.ir.Compare;
import org.philog.ir.Predicate;

/**
 * Restates a comparison on another induction variable. An equality may be moved and negated at
 * will, and scaled if the product cannot wrap. An exit on a known iteration may test any variable
 * for the value that it has in that iteration, provided that it never has that value sooner.
 */
final class Tests {
  private final Problem problem;
  private final Registers registers;
  private final Sums sums;
  private final Use use;
  private final Test test;
  private final List<Formula> out;

  Tests(Problem problem, Registers registers, Use use, List<Formula> out) {
    this.problem = problem;
    this.registers = registers;
    this.use = use;
    this.out = out;
    sums = problem.inductions().sums();
    test = use.test();
  }

  /** Whether a variable with this step repeats no value up to the iteration of the use's exit. */
  static boolean canCount(Problem problem, Use use, Sum step) {
    Expr iteration = use.test().iteration();
    int zeros = iteration == null || step.isZero() ? Long.SIZE : mostTrailingZeros(problem, step);
    int needed = Long.SIZE - Long.numberOfLeadingZeros(use.test().maxIteration());
    return iteration != null
        && zeros < step.width()
        && Math.min(needed, iteration.width()) <= step.width() - zeros;
  }

  private static int mostTrailingZeros(Problem problem, Sum step) {
    if (step.isConstant()) {
      return Long.numberOfTrailingZeros(step.constant());
    }
    if (step.atomCount() != 1 || step.constant() != 0) {
      return Long.SIZE;
    }
    Range range =
        problem
            .inductions()
            .evolution()
            .rangeAt(step.atom(0), problem.loop().header().block().firstNonPhi());
    return range.isNonZero()
        ? Long.numberOfTrailingZeros(step.factor(0)) + range.magnitude().activeBits() - 1
        : Long.SIZE;
  }

  /** How far a variable with this step has moved when the use's exit is taken. */
  static Sum distance(Problem problem, Use use, Sum step) {
    Algebra algebra = problem.inductions().evolution().algebra();
    Sums sums = problem.inductions().sums();
    Expr iteration = requireNonNull(use.test().iteration());
    int width = step.width();
    // Adding the one before extending cancels the usual "less one" of a count.
    boolean fits = Long.compareUnsigned(use.test().maxIteration(), -1L >>> -iteration.width()) < 0;
    Sum steps =
        fits
            ? sums.of(algebra.resize(algebra.add(iteration, 1), width, false)).plus(-1)
            : sums.of(algebra.resize(iteration, width, false));
    return sums.multiply(step, use.isIncremented() ? steps.plus(1) : steps);
  }

  void addFor(Register variable) {
    Linear seen = use.isIncremented() ? variable.value().next() : variable.value();
    Compare compare = test.compare();
    if (compare.predicate().isEquality()) {
      addMoved(variable, seen);
    } else {
      addUnchanged(variable, seen, 0, compare.predicate());
      addUnchanged(variable, seen, 1, compare.predicate().swapped());
    }
    if (canCount(problem, use, seen.step())) {
      Sum limit = variable.value().start().plus(distance(problem, use, seen.step()), 1);
      add(variable, 1, test.leavesIfTrue() ? Predicate.EQ : Predicate.NE, limit);
      addWithoutMaximum(variable, seen, limit);
    }
  }

  private void addUnchanged(Register variable, Linear seen, int side, Predicate predicate) {
    Linear own = problem.inductions().linear(test.compare().operand(side));
    Linear bound = problem.inductions().linear(test.compare().operand(1 - side));
    boolean same =
        seen.equals(own)
            || (seen.width() > own.width()
                && !seen.isPointer()
                && sums.truncate(seen.step(), own.width()).equals(own.step())
                && sums.truncate(seen.start(), own.width()).equals(own.start()));
    if (same && bound.isInvariant()) {
      add(variable, 1, predicate, bound.start());
    }
  }

  private void addMoved(Register variable, Linear seen) {
    Linear difference = use.value();
    int width = difference.width();
    if (seen.width() < width || (seen.isPointer() && seen.width() != width)) {
      return;
    }
    Predicate predicate = test.compare().predicate();
    Sum start = sums.truncate(seen.start(), width);
    Sum step = sums.truncate(seen.step(), width);
    long faster = step.ratioTo(difference.step());
    long slower = difference.step().ratioTo(step);
    if (faster != 0 && keepsZero(faster)) {
      Sum limit = start.plus(difference.start(), -faster);
      Unknown base = seen.start().base();
      add(variable, 1, predicate, base == null ? limit : sums.toPointer(limit, base));
    } else if (slower != 0 && !seen.isPointer()) {
      add(variable, slower, predicate, start.times(slower).plus(difference.start(), -1));
    }
  }

  /** Whether the difference times a factor is zero only where the difference is. */
  private boolean keepsZero(long factor) {
    int zeros = Long.numberOfTrailingZeros(factor);
    if (zeros == 0) {
      return true;
    }
    ScalarEvolution evolution = problem.inductions().evolution();
    Linear value = use.value();
    Expr difference =
        evolution
            .algebra()
            .recurrence(
                sums.expression(value.start()), sums.expression(value.step()), problem.loop());
    return evolution.range(difference).fits(value.width() - zeros, true);
  }

  /** Counting up from {@code c} until {@code max(c, n)} is counting while below {@code n}. */
  private void addWithoutMaximum(Register variable, Linear seen, Sum limit) {
    int width = seen.width();
    if (!seen.start().isConstant()
        || seen.start().constant() < 0
        || !seen.step().equals(Sum.of(width, 1))
        || limit.atomCount() != 1
        || !limit.equals(Sum.of(limit.atom(0)))) {
      return;
    }
    Expr outer = limit.atom(0);
    Expr max = outer.kind().isExtension() ? outer.operand(0) : outer;
    boolean signed = max.kind().isSigned();
    if (max.kind().isMax()
        && (signed || outer.kind() != Kind.SIGN_EXTEND)
        && max.operands().size() == 2
        && max.operand(0) instanceof Constant least
        && !least.value().isNegative()
        && least.value().toLong(true) == seen.start().constant()) {
      Expr bound = problem.inductions().evolution().algebra().resize(max.operand(1), width, signed);
      Predicate stays = signed ? Predicate.SLT : Predicate.ULT;
      add(variable, 1, test.leavesIfTrue() ? stays.inverse() : stays, sums.of(bound));
    }
  }

  private void add(Register variable, long scale, Predicate predicate, Sum limit) {
    if (variable.value().isPointer() != limit.isPointer()) {
      return;
    }
    Formula formula = new Formula(limit.width());
    formula.scaled = variable;
    formula.scale = scale;
    formula.predicate = predicate;
    if (limit.isConstant() && problem.prices().target().isLegalCompareImmediate(limit.constant())) {
      formula.offset = limit.constant();
    } else {
      Register bound = registers.of(limit);
      if (bound == null) {
        return;
      }
      formula.bases.add(bound);
    }
    out.add(formula);
  }
}
