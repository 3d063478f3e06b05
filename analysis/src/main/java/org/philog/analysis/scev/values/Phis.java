package org.philog.analysis.scev.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.facts.Iterations;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Branch;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Turns phis into expressions. A loop header's phi first stands for itself while the value on its
 * back edges is built; where that is the phi plus a step, the phi is a recurrence.
 */
public final class Phis {
  /** A phi with more different inputs than this is not looked into. */
  static final int MAX_INPUTS = 8;

  private final ValueSession session;
  private final Algebra algebra;

  Phis(ValueSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  /** The loop whose header holds {@code value}, if that is a phi. */
  public static @Nullable Loop loopOf(ValueSession session, Value value) {
    Site site = value instanceof Phi ? session.flow.home(value) : null;
    return site != null && isHeader(site) ? site.loop() : null;
  }

  private static boolean isHeader(Site site) {
    Loop loop = site.loop();
    return loop != null && loop.header().equals(site);
  }

  /** The different values that come from reachable blocks: those inside a loop, or the others. */
  public static List<Value> incoming(
      ValueSession session, Phi phi, @Nullable Loop loop, boolean inside) {
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      Site from = session.flow.site(phi.incomingBlock(i));
      boolean wanted = from != null && (loop != null && loop.contains(from)) == inside;
      if (wanted && !values.contains(phi.incomingValue(i))) {
        if (values.size() == MAX_INPUTS) {
          return List.of();
        }
        values.add(phi.incomingValue(i));
      }
    }
    return values;
  }

  List<Value> inputs(Phi phi) {
    return incoming(session, phi, loopOf(session, phi), false);
  }

  @Nullable Expr translate(Phi phi) {
    Site site = session.flow.home(phi);
    Loop loop = loopOf(session, phi);
    if (site == null) {
      return null;
    }
    Expr entering = common(inputs(phi), site);
    if (entering != null && entering.isAvailableBefore(site)) {
      return loop == null ? entering : inHeader(phi, loop, entering);
    }
    return loop == null ? asChoice(phi, site) : null;
  }

  /** The one expression that all the values have, seen from a block. */
  private @Nullable Expr common(List<Value> values, Site site) {
    Expr common = null;
    for (Value value : values) {
      Expr expr = session.values.of(value);
      Site home = session.flow.home(value);
      Loop left = home == null ? null : home.loop();
      if (left != null && !left.contains(site)) {
        expr = Scopes.at(session, expr, site.loop());
        // A phi that closes a loop is a better name than whatever is left of that loop.
        if (!expr.isInvariantIn(left) && !isHeader(site)) {
          return null;
        }
      }
      if (common != null && !common.equals(expr)) {
        return null;
      }
      common = expr;
    }
    return common;
  }

  private @Nullable Expr inHeader(Phi phi, Loop loop, Expr start) {
    Unknown self = session.values.unknown(phi);
    int mark = session.values.mark();
    session.values.put(phi, self);
    Expr next = common(incoming(session, phi, loop, true), loop.header());
    Expr solved =
        next == null
            ? null
            : solve(self, start, BackEdgeSelects.resolve(session, next, loop), loop);
    if (solved == null || Values.isTooLarge(solved)) {
      return null;
    }
    session.values.forgetSince(mark, self);
    session.forgetCountsOf(self);
    session.values.put(phi, solved);
    if (solved instanceof Recurrence recurrence && recurrence.loop().equals(loop)) {
      session.noteCounter(recurrence, phi);
    }
    return solved;
  }

  private @Nullable Expr solve(Unknown self, Expr start, Expr next, Loop loop) {
    if (!next.contains(self)) {
      // The phi lags an iteration behind another sequence, and its start may continue that
      // backwards.
      Expr before = Iterations.previous(algebra, next, loop);
      return before != null && start.equals(Iterations.first(algebra, before, loop))
          ? before
          : null;
    }
    Expr direct = stepped(start, algebra.subtract(next, self), loop);
    if (direct != null || !next.kind().isExtension()) {
      return direct;
    }
    // A narrow counter that is kept extended.
    Expr narrow = next.operand(0);
    boolean signed = next.kind().isSigned();
    if (narrow.width() >= start.width() || !session.range(start).fits(narrow.width(), signed)) {
      return null;
    }
    Expr step = algebra.subtract(narrow, algebra.resize(self, narrow.width(), false));
    Expr counter = stepped(algebra.resize(start, narrow.width(), false), step, loop);
    return counter == null ? null : algebra.resize(counter, start.width(), signed);
  }

  private @Nullable Expr stepped(Expr start, Expr step, Loop loop) {
    boolean regular =
        step.isInvariantIn(loop) || (step instanceof Recurrence inner && inner.loop().equals(loop));
    return regular ? algebra.recurrence(start, step, loop) : null;
  }

  /** A phi that joins the two arms of one branch is a select. */
  private @Nullable Expr asChoice(Phi phi, Site site) {
    Site fork = site.dominator();
    if (phi.incomingCount() != 2
        || fork == null
        || !(fork.block().terminator() instanceof Branch branch)
        || !branch.isConditional()
        || branch.ifTrue().equals(branch.ifFalse())) {
      return null;
    }
    for (int yes = 0; yes < 2; yes++) {
      if (comesThrough(phi, yes, branch, true) && comesThrough(phi, 1 - yes, branch, false)) {
        Value ifTrue = phi.incomingValue(yes);
        Value ifFalse = phi.incomingValue(1 - yes);
        Expr choice = new SelectPatterns(session).of(branch.condition(), ifTrue, ifFalse);
        return choice != null && choice.isAvailableBefore(site) ? choice : null;
      }
    }
    return null;
  }

  private boolean comesThrough(Phi phi, int input, Branch branch, boolean taken) {
    Site from = session.flow.site(phi.incomingBlock(input));
    Site arm = session.flow.site(taken ? branch.ifTrue() : branch.ifFalse());
    if (from == null || arm == null) {
      return false;
    }
    return arm.block().equals(phi.block())
        ? from.block().equals(branch.block())
        : branch.equals(arm.decider()) && arm.dominates(from);
  }
}
