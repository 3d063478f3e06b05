package org.philog.analysis.scev.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.facts.CompoundCondition;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.scev.values.Values;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** Turns the branches, guards and assumptions that dominate a place into facts. */
public final class Conditions {
  /** A context holds about this many facts, the nearest ones. */
  private static final int MAX_FACTS = 48;

  /** They are looked for in this many dominators. */
  private static final int MAX_DOMINATORS = 256;

  private static final int MAX_COMPOUND_DEPTH = 8;
  private static final int MAX_EXCLUDED_CASES = 4;

  private final RangeSession session;
  private final Algebra algebra;
  private final Map<Site, List<Guard>> onArrival = new HashMap<>();

  Conditions(RangeSession session) {
    this.session = session;
    algebra = session.algebra;
  }

  /** What holds when control reaches the start of a block. */
  public List<Guard> before(Site site) {
    List<Guard> guards = new ArrayList<>();
    Site next = site;
    for (int i = 0; next != null && i < MAX_DOMINATORS && guards.size() < MAX_FACTS; i++) {
      guards.addAll(arrival(next));
      next = next.dominator();
    }
    return guards;
  }

  /** What holds just before an instruction. */
  public List<Guard> before(Instruction position) {
    Site site = session.flow.home(position);
    if (site == null) {
      return List.of();
    }
    List<Guard> guards = before(site);
    addPromises(site, position.index(), guards);
    return guards;
  }

  /** What holds whenever the loop goes round again. */
  List<Guard> onBackEdge(Loop loop) {
    Site latch = loop.commonLatch();
    Instruction terminator = latch.block().terminator();
    List<Guard> guards = before(terminator);
    if (loop.latches().size() == 1) {
      addEdge(terminator, loop.header().block(), guards);
    }
    return guards;
  }

  /** Drops facts about a loop's values, which can now be built better. */
  public void forget(Loop loop) {
    for (int i = 0; !onArrival.isEmpty() && i < loop.sites().size(); i++) {
      onArrival.remove(loop.sites().get(i));
    }
  }

  /** What becomes known between the start of a block's dominator and its own. */
  private List<Guard> arrival(Site site) {
    Site dominator = site.dominator();
    Instruction decider = site.decider();
    if (dominator == null || (decider == null && dominator.promises().isEmpty())) {
      return List.of();
    }
    List<Guard> guards = onArrival.get(site);
    if (guards == null) {
      onArrival.put(site, List.of());
      guards = new ArrayList<>();
      if (decider != null) {
        addEdge(decider, site.block(), guards);
      }
      addPromises(dominator, Integer.MAX_VALUE, guards);
      onArrival.put(site, guards);
    }
    return guards;
  }

  private void addEdge(Instruction terminator, Block target, List<Guard> guards) {
    if (terminator instanceof Branch branch
        && branch.isConditional()
        && !branch.ifTrue().equals(branch.ifFalse())) {
      add(branch.condition(), branch.ifTrue().equals(target), guards, 0);
    } else if (terminator instanceof Switch choice
        && session.values.isTracked(choice.condition())) {
      addCases(choice, target, guards);
    }
  }

  private void addCases(Switch choice, Block target, List<Guard> guards) {
    Expr tested = session.reader.seenFrom(choice, choice.condition());
    boolean isDefault = choice.defaultTarget().equals(target);
    Bits low = null;
    Bits high = null;
    for (int i = 0; i < choice.caseCount(); i++) {
      Bits value = Values.bits(choice.caseValue(i));
      if (choice.caseTarget(i).equals(target)) {
        low = low == null ? value : low.min(value, false);
        high = high == null ? value : high.max(value, false);
      } else if (isDefault && i < MAX_EXCLUDED_CASES) {
        Guard.add(session, new Fact(Comparison.NE, tested, algebra.constant(value)), guards);
      }
    }
    if (!isDefault && low != null && high != null) {
      Guard.add(session, new Fact(Comparison.UGE, tested, algebra.constant(low)), guards);
      Guard.add(session, new Fact(Comparison.ULE, tested, algebra.constant(high)), guards);
    }
  }

  private void addPromises(Site site, int before, List<Guard> guards) {
    List<Call> promises = site.promises();
    for (int i = promises.size() - 1; i >= 0 && guards.size() < 2 * MAX_FACTS; i--) {
      Call call = promises.get(i);
      if (call.index() < before) {
        add(call.argument(0), true, guards, 0);
        for (Call.Bundle bundle : call.bundles()) {
          addBundle(call, bundle, guards);
        }
      }
    }
  }

  private void addBundle(Call call, Call.Bundle bundle, List<Guard> guards) {
    int count = bundle.end() - bundle.start();
    if (count == 0
        || !call.isIntrinsic("llvm.assume")
        || !session.values.isNumeric(call.operand(bundle.start()))) {
      return;
    }
    Expr subject = session.reader.seenFrom(call, call.operand(bundle.start()));
    if (bundle.tag().equals("nonnull")) {
      Guard.add(
          session, new Fact(Comparison.NE, subject, algebra.constant(subject.width(), 0)), guards);
    } else if (bundle.tag().equals("align")
        && count >= 2
        && call.operand(bundle.start() + 1) instanceof IntConstant alignment
        && Values.bits(alignment).isPowerOfTwo()
        && session.values.isTracked(call.operand(bundle.end() - 1))) {
      int zeros = Math.min(subject.width(), Values.bits(alignment).trailingZeros());
      if (zeros > 0) {
        // With a third operand, it is the pointer less that offset that is aligned.
        Expr offset =
            count > 2
                ? session.values.of(call.operand(bundle.start() + 2))
                : algebra.constant(zeros, 0);
        Expr low = algebra.resize(subject, zeros, false);
        Guard.add(
            session, new Fact(Comparison.EQ, low, algebra.resize(offset, zeros, false)), guards);
      }
    }
  }

  private void add(Value condition, boolean holds, List<Guard> guards, int depth) {
    if (condition instanceof IntConstant
        || depth > MAX_COMPOUND_DEPTH
        || guards.size() > 2 * MAX_FACTS) {
      return;
    }
    CompoundCondition compound = CompoundCondition.of(session.flow, condition);
    if (compound == null) {
      Guard.add(session, session.reader.test(condition, holds), guards);
    } else if (compound.outcome() == holds || compound.parts().size() == 1) {
      for (CompoundCondition.Part part : compound.parts()) {
        add(part.condition(), part.outcome() == (compound.outcome() == holds), guards, depth + 1);
      }
    }
  }
}
