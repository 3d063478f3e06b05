package org.philog.analysis.scev.counts;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.FirstExit;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.facts.Iterations;
import org.philog.analysis.scev.facts.Reason;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.scev.ranges.Context;
import org.philog.analysis.scev.ranges.Guard;
import org.philog.analysis.scev.values.Scopes;
import org.philog.analysis.scev.values.Values;
import org.philog.ir.Cast;
import org.philog.ir.Value;

/** Counts the iterations for which one comparison holds, by handing it to the method that fits. */
final class Comparisons {
  private final Premises premises;
  private final CountSession session;
  private final Algebra algebra;
  private final Loop loop;
  private final Context entry;

  Comparisons(Premises premises) {
    this.premises = premises;
    session = premises.session();
    algebra = session.algebra;
    loop = premises.loop();
    entry = premises.entry();
  }

  /** The loop stays while {@code given} holds in the block {@code site}. */
  ExitCount count(Fact given, Site site) {
    Expr left = Scopes.at(session, given.left(), site.loop());
    Expr right = Scopes.at(session, given.right(), site.loop());
    ExitCount count = count(given.with(left, right));
    if (count.reason() != Reason.VARYING_BOUND && count.reason() != Reason.DATA_DEPENDENT) {
      return count;
    }
    RecomputedInvariants steady = new RecomputedInvariants(session, loop, count.max());
    boolean hasCounter = left.contains(Kind.RECURRENCE) || right.contains(Kind.RECURRENCE);
    Fact settled = hasCounter ? given.with(steady.rewrite(left), steady.rewrite(right)) : null;
    if (settled == null || (settled.left().equals(left) && settled.right().equals(right))) {
      return count;
    }
    ExitCount again = count(settled).atMost(count.max());
    Expr exact = again.exact();
    return exact == null ? again : new ExitCount(steady.restore(exact), again.max(), null);
  }

  private ExitCount count(Fact given) {
    Fact stay = given;
    if (stay.left().isInvariantIn(loop) || (!evolves(stay.left()) && evolves(stay.right()))) {
      stay = stay.swapped();
    }
    ExitCount count = stay.left().isInvariantIn(loop) ? invariant(stay) : varying(narrowed(stay));
    Expr exact = count.exact();
    if (exact != null) {
      return Values.isTooLarge(exact)
          ? ExitCount.unknown(Reason.TOO_COMPLEX).atMost(count.max())
          : count;
    }
    if (count.isNever()) {
      return count;
    }
    if (failsAtOnce(stay)) {
      return zero(stay);
    }
    if (session.range(stay.left()).always(stay.comparison(), session.range(stay.right()))) {
      return ExitCount.NEVER;
    }
    return Shifts.improve(premises, stay, count);
  }

  private boolean evolves(Expr expr) {
    return Guard.subject(expr) instanceof Recurrence recurrence && recurrence.loop().equals(loop);
  }

  private ExitCount zero(Fact stay) {
    return Counts.exact(algebra.constant(stay.left().width(), 0), entry);
  }

  private boolean failsAtOnce(Fact stay) {
    Expr left = Iterations.first(algebra, stay.left(), loop);
    Expr right = left == null ? null : Iterations.first(algebra, stay.right(), loop);
    return left != null && right != null && entry.proves(stay.comparison().negated(), left, right);
  }

  private ExitCount invariant(Fact stay) {
    if (entry.proves(stay.comparison(), stay.left(), stay.right())) {
      return ExitCount.NEVER;
    }
    return premises.mustFail() ? zero(stay) : ExitCount.unknown(Reason.INVARIANT_TEST);
  }

  /** Compares an extended counter in its own width. */
  private Fact narrowed(Fact stay) {
    Expr left = stay.left();
    if (!left.kind().isExtension() || !evolves(left)) {
      return stay;
    }
    boolean signed = left.kind().isSigned();
    int width = left.operand(0).width();
    Expr bound = stay.right();
    Comparison comparison = stay.comparison();
    boolean fits =
        (bound.isInvariantIn(loop) ? entry.range(bound) : session.range(bound)).fits(width, signed);
    if (!fits && bound.isInvariantIn(loop) && premises.mustFail()) {
      // A bound beyond the counter's reach would never be met, which leaves one that it is past.
      fits =
          comparison == Comparison.NE || (!signed && comparison.isLess() && !comparison.isSigned());
      if (!fits && comparison.isStrict() && comparison.isSigned()) {
        Bits edge = comparison.isLess() ? Bits.lowest(width, signed) : Bits.highest(width, signed);
        Expr clamp = algebra.constant(edge.resize(bound.width(), signed));
        bound =
            comparison.isLess() ? algebra.max(bound, clamp, true) : algebra.min(bound, clamp, true);
        fits = true;
      }
    }
    if (!fits) {
      return stay;
    }
    return new Fact(
        signed ? comparison : comparison.withSign(false),
        left.operand(0),
        algebra.resize(bound, width, false),
        source(stay.leftValue()),
        source(stay.rightValue()),
        false);
  }

  private static @Nullable Value source(@Nullable Value value) {
    return value instanceof Cast cast ? cast.source() : null;
  }

  private ExitCount varying(Fact stay) {
    Comparison comparison = stay.comparison();
    ExitCount count;
    if (comparison.isEquality()) {
      count = new Equalities(premises).count(stay);
    } else if (stay.left() instanceof Recurrence counter && counter.loop().equals(loop)) {
      count = counter.isAffine() ? ordered(stay, counter) : ExitCount.unknown(Reason.NOT_LINEAR);
    } else {
      count = ExitCount.unknown(evolves(stay.left()) ? Reason.MAY_WRAP : Reason.DATA_DEPENDENT);
    }
    ExitCount solved = count.exact() == null && !count.isNever() ? withConstants(stay) : null;
    return solved != null ? solved : count;
  }

  private ExitCount ordered(Fact stay, Recurrence counter) {
    ExitCount count = new Inequalities(premises, stay, counter).count();
    Comparison comparison = stay.comparison();
    if (count.isNever()) {
      return count;
    }
    if (stay.sameSign() && count.exact() == null) {
      Fact other = stay.with(comparison.withSign(!comparison.isSigned()));
      ExitCount second =
          premises.defined() ? new Inequalities(premises, other, counter).count() : count;
      count = second.exact() != null ? second : count;
    }
    if (count.exact() == null && comparison.isStrict() && stay.right() instanceof Constant bound) {
      boolean signed = comparison.isSigned();
      if (comparison.isLess() ? bound.value().isHighest(signed) : bound.value().isLowest(signed)) {
        return new Equalities(premises).count(stay.with(Comparison.NE));
      }
    }
    return count;
  }

  /** Solves a linear or quadratic counter whose numbers are all known, however often it wraps. */
  private @Nullable ExitCount withConstants(Fact stay) {
    boolean equality = stay.comparison().isEquality();
    Expr left = equality ? algebra.subtract(stay.left(), stay.right()) : stay.left();
    Bits zero = Bits.zero(left.width());
    Bits bound = equality ? zero : stay.right().constant();
    if (bound == null
        || !(left instanceof Recurrence counter)
        || !counter.loop().equals(loop)
        || counter.operands().size() > 3) {
      return null;
    }
    Bits start = counter.start().constant();
    Bits step = counter.firstStep().constant();
    Bits acceleration = counter.isAffine() ? zero : counter.operand(2).constant();
    if (start == null || step == null || acceleration == null) {
      return null;
    }
    BigInteger iterations = FirstExit.of(start, step, acceleration, stay.comparison(), bound);
    if (iterations == null) {
      return counter.isAffine() && left.width() <= FirstExit.MAX_WIDTH ? ExitCount.NEVER : null;
    }
    return Counts.exact(
        algebra.constant(Bits.of(Math.max(left.width(), iterations.bitLength()), iterations)),
        entry);
  }
}
