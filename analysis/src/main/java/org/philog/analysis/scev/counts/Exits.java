package org.philog.analysis.scev.counts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.facts.CompoundCondition;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.facts.Reason;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.scev.ranges.Context;
import org.philog.analysis.scev.values.Simulation;
import org.philog.analysis.scev.values.Values;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** Counts one loop: takes its exits apart into single tests, and finds which fails first. */
final class Exits {
  /** An exit's condition is taken apart into at most this many tests. */
  private static final int MAX_TESTS = 32;

  private final CountSession session;
  private final Algebra algebra;
  private final Loop loop;
  private int tests;

  Exits(CountSession session, Loop loop) {
    this.session = session;
    this.loop = loop;
    algebra = session.algebra;
  }

  LoopCount count() {
    Set<Site> real = new HashSet<>();
    for (Site site : loop.exiting()) {
      if (mayLeave(site.block().terminator())) {
        real.add(site);
      }
    }
    Map<Site, ExitCount> exits = new LinkedHashMap<>();
    ExitCount whole = ExitCount.NEVER;
    for (Site site : loop.exiting()) {
      tests = 0;
      boolean isReal = real.contains(site);
      ExitCount exit =
          loop.runsEveryIteration(site)
              ? ofExit(site, isReal ? real.size() == 1 : loop.exiting().size() == 1)
              : ExitCount.unknown(Reason.CONDITIONAL_EXIT);
      exit = isReal || exit.exact() != null ? exit : ExitCount.NEVER;
      exits.put(site, exit);
      whole = earlier(whole, exit, true);
    }
    return new LoopCount(loop, whole, Collections.unmodifiableMap(exits));
  }

  /** False where leaving is impossible, or leads straight to undefined behaviour. */
  private boolean mayLeave(Instruction terminator) {
    if (terminator instanceof Branch branch
        && branch.isConditional()
        && branch.condition() instanceof IntConstant constant) {
      return leaves(constant.isZero() ? branch.ifFalse() : branch.ifTrue());
    }
    for (Block successor : terminator.successors()) {
      if (leaves(successor) && successor.firstNonPhi().opcode() != Opcode.UNREACHABLE) {
        return true;
      }
    }
    return false;
  }

  private boolean leaves(Block successor) {
    return !loop.contains(session.flow.site(successor));
  }

  private ExitCount ofExit(Site site, boolean sole) {
    Instruction terminator = site.block().terminator();
    if (terminator instanceof Branch branch && branch.isConditional()) {
      return ofCondition(site, branch.condition(), leaves(branch.ifFalse()), sole, true);
    }
    return terminator instanceof Switch choice && session.values.isTracked(choice.condition())
        ? ofSwitch(site, choice, sole)
        : ExitCount.unknown(Reason.UNSUPPORTED_EXIT);
  }

  private ExitCount ofSwitch(Site site, Switch choice, boolean sole) {
    boolean defaultLeaves = leaves(choice.defaultTarget());
    List<IntConstant> special = new ArrayList<>();
    for (int i = 0; i < choice.caseCount(); i++) {
      if (leaves(choice.caseTarget(i)) != defaultLeaves) {
        special.add(choice.caseValue(i));
      }
    }
    if (special.size() > (defaultLeaves ? 1 : MAX_TESTS)) {
      return simulated(choice, ExitCount.unknown(Reason.UNSUPPORTED_EXIT));
    }
    Expr tested = session.reader.seenFrom(choice, choice.condition());
    Comparison stay = defaultLeaves ? Comparison.EQ : Comparison.NE;
    ExitCount first = ExitCount.NEVER;
    for (IntConstant value : special) {
      Fact fact =
          new Fact(stay, tested, session.values.of(value), choice.condition(), value, false);
      Premises test = new Premises(session, loop, sole && special.size() == 1, true);
      first = earlier(first, new Comparisons(test).count(fact, site), false);
    }
    return simulated(choice, first);
  }

  private ExitCount simulated(Switch choice, ExitCount known) {
    Expr count =
        known.exact() != null ? null : Simulation.iterationsUntilExit(session, choice, loop);
    return count == null ? known : Counts.exact(count, session.contexts.entry(loop));
  }

  /**
   * The loop stays while {@code condition} equals {@code stay}.
   *
   * @param sole nothing else makes the loop leave
   * @param defined the condition is not poison in any iteration that goes round
   */
  private ExitCount ofCondition(
      Site site, Value condition, boolean stay, boolean sole, boolean defined) {
    Context entry = session.contexts.entry(loop);
    if (condition instanceof IntConstant constant) {
      return constant.isZero() == stay
          ? Counts.exact(algebra.constant(1, 0), entry)
          : ExitCount.NEVER;
    }
    if (tests++ > MAX_TESTS) {
      return ExitCount.unknown(Reason.TOO_COMPLEX);
    }
    CompoundCondition compound = CompoundCondition.of(session.flow, condition);
    ExitCount count =
        compound != null
            ? ofCompound(site, compound, stay, sole, defined)
            : new Comparisons(new Premises(session, loop, sole, defined))
                .count(session.reader.test(condition, stay), site);
    Expr simulated =
        count.exact() != null || count.isNever()
            ? null
            : Simulation.iterationsWhile(session, condition, stay, loop);
    return simulated == null ? count : Counts.exact(simulated, entry);
  }

  private ExitCount ofCompound(
      Site site, CompoundCondition compound, boolean stay, boolean sole, boolean defined) {
    boolean anyLeaves = compound.outcome() == stay;
    List<CompoundCondition.Part> parts = new ArrayList<>();
    for (CompoundCondition.Part part : compound.parts()) {
      if (!(part.condition() instanceof IntConstant constant)) {
        parts.add(part);
      } else if (constant.isZero() == part.outcome()) {
        return ofCondition(site, constant, part.outcome() == anyLeaves, sole, defined);
      }
    }
    ExitCount whole = null;
    for (CompoundCondition.Part part : parts) {
      // Where all must fail, one that never does keeps the loop going, but a lazy one may be
      // poison.
      boolean tested = anyLeaves || whole == null || !compound.lazy();
      boolean alone = anyLeaves ? parts.size() == 1 : tested;
      ExitCount count =
          ofCondition(
              site,
              part.condition(),
              part.outcome() == anyLeaves,
              sole && alone,
              defined && tested);
      whole =
          whole == null
              ? count
              : anyLeaves ? earlier(whole, count, compound.lazy()) : together(whole, count);
    }
    return whole != null ? whole : ExitCount.unknown(Reason.INVARIANT_TEST);
  }

  private static ExitCount together(ExitCount first, ExitCount second) {
    if (first.isNever() || second.isNever()) {
      return ExitCount.NEVER;
    }
    Expr exact = first.exact();
    return exact != null && exact.equals(second.exact())
        ? first
        : ExitCount.unknown(Reason.JOINT_TESTS);
  }

  /** Whichever leaves first. If {@code inOrder}, the second is not tested once the first leaves. */
  private ExitCount earlier(ExitCount first, ExitCount second, boolean inOrder) {
    if (first.isNever() || second.isNever()) {
      return first.isNever() ? second : first;
    }
    Expr a = first.exact();
    Expr b = second.exact();
    if (a == null || b == null) {
      ExitCount known = a == null ? second : first;
      Expr only = known.exact();
      return only != null && only.isZero()
          ? known
          : (a == null ? first : second).atMost(known.max());
    }
    int width = Math.max(a.width(), b.width());
    List<Expr> both = List.of(algebra.resize(a, width, false), algebra.resize(b, width, false));
    Expr least = algebra.extremum(inOrder ? Kind.UMIN_SEQ : Kind.UMIN, both);
    ExitCount count =
        Values.isTooLarge(least)
            ? ExitCount.unknown(Reason.TOO_COMPLEX)
            : new ExitCount(least, null, null);
    return count.atMost(first.max()).atMost(second.max());
  }
}
