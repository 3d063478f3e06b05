package org.philog.analysis.scev;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** Turns the branches, guards and assumptions that dominate a place into facts. */
final class Conditions {
  /** A context holds about this many facts, the nearest ones. */
  private static final int MAX_FACTS = 48;

  /** They are looked for in this many dominators. */
  private static final int MAX_DOMINATORS = 256;

  private static final int MAX_JUNCTION_DEPTH = 8;
  private static final int MAX_EXCLUDED_CASES = 4;

  private final Session session;
  private final Algebra algebra;
  private final Map<Site, List<Clue>> onArrival = new HashMap<>();

  Conditions(Session session) {
    this.session = session;
    algebra = session.algebra;
  }

  /** What it means that an {@code i1} value is, or is not, true. */
  Fact test(Value condition, boolean holds) {
    Fact fact = null;
    if (condition instanceof Compare compare
        && compare.opcode() == Opcode.ICMP
        && session.values.isNumeric(compare.left())) {
      Comparison comparison = comparison(compare);
      Expr left = seenFrom(compare, compare.left());
      Expr right = seenFrom(compare, compare.right());
      boolean sameSign = compare.has(Flag.SAMESIGN);
      fact = new Fact(comparison, left, right, compare.left(), compare.right(), sameSign);
    }
    fact = fact != null ? fact : overflow(condition);
    fact =
        fact != null
            ? fact
            : new Fact(Comparison.NE, session.values.of(condition), algebra.constant(1, 0));
    fact = fact.left() instanceof Constant ? fact.swapped() : fact;
    return holds ? fact : fact.with(fact.comparison().negated());
  }

  private static Comparison comparison(Compare compare) {
    return switch (compare.predicate()) {
      case EQ -> Comparison.EQ;
      case NE -> Comparison.NE;
      case ULT -> Comparison.ULT;
      case ULE -> Comparison.ULE;
      case UGT -> Comparison.UGT;
      case UGE -> Comparison.UGE;
      case SLT -> Comparison.SLT;
      case SLE -> Comparison.SLE;
      case SGT -> Comparison.SGT;
      default -> Comparison.SGE;
    };
  }

  /** A value as an integer, with the loops that ended before {@code user} evaluated. */
  Expr seenFrom(Instruction user, Value value) {
    Expr expr = session.values.of(value);
    return expr instanceof Constant
        ? expr
        : algebra.toInteger(Scopes.at(session, expr, session.flow.loopOf(user.block())));
  }

  /** When checked arithmetic overflows, as a bound on its first operand. */
  private @Nullable Fact overflow(Value condition) {
    CheckedOperation checked = CheckedOperation.of(condition, 1);
    if (checked == null || !session.values.isTracked(checked.left())) {
      return null;
    }
    Expr left = session.values.of(checked.left());
    Expr right = session.values.of(checked.right());
    boolean adds = checked.opcode() == Opcode.ADD;
    Bits amount = right.constant();
    if (checked.opcode() == Opcode.MUL) {
      return checked.signed() || amount == null || amount.isZero()
          ? null
          : new Fact(
              Comparison.UGT, left, algebra.divide(algebra.constant(left.width(), -1), right));
    }
    if (!checked.signed()) {
      return adds
          ? new Fact(Comparison.UGT, left, algebra.not(right))
          : new Fact(Comparison.ULT, left, right);
    }
    if (amount == null) {
      return null;
    }
    boolean rises = adds != amount.isNegative();
    Bits edge = rises ? Bits.highest(left.width(), true) : Bits.lowest(left.width(), true);
    Bits bound = adds ? edge.subtract(amount) : edge.add(amount);
    return new Fact(rises ? Comparison.SGT : Comparison.SLT, left, algebra.constant(bound));
  }

  /** What holds when control reaches the start of a block. */
  List<Clue> before(Site site) {
    List<Clue> clues = new ArrayList<>();
    Site next = site;
    for (int i = 0; next != null && i < MAX_DOMINATORS && clues.size() < MAX_FACTS; i++) {
      clues.addAll(arrival(next));
      next = next.dominator();
    }
    return clues;
  }

  /** What holds just before an instruction. */
  List<Clue> before(Instruction position) {
    Site site = session.flow.home(position);
    if (site == null) {
      return List.of();
    }
    List<Clue> clues = before(site);
    addPromises(site, position.index(), clues);
    return clues;
  }

  /** What holds whenever the loop goes round again. */
  List<Clue> onBackEdge(Loop loop) {
    Site latch = loop.commonLatch();
    Instruction terminator = latch.block().terminator();
    List<Clue> clues = before(terminator);
    if (loop.latches().size() == 1) {
      addEdge(terminator, loop.header().block(), clues);
    }
    return clues;
  }

  /** Drops facts about a loop's values, which can now be built better. */
  void forget(Loop loop) {
    for (int i = 0; !onArrival.isEmpty() && i < loop.sites().size(); i++) {
      onArrival.remove(loop.sites().get(i));
    }
  }

  /** What becomes known between the start of a block's dominator and its own. */
  private List<Clue> arrival(Site site) {
    Site dominator = site.dominator();
    Instruction decider = site.decider();
    if (dominator == null || (decider == null && dominator.promises().isEmpty())) {
      return List.of();
    }
    List<Clue> clues = onArrival.get(site);
    if (clues == null) {
      onArrival.put(site, List.of());
      clues = new ArrayList<>();
      if (decider != null) {
        addEdge(decider, site.block(), clues);
      }
      addPromises(dominator, Integer.MAX_VALUE, clues);
      onArrival.put(site, clues);
    }
    return clues;
  }

  private void addEdge(Instruction terminator, Block target, List<Clue> clues) {
    if (terminator instanceof Branch branch
        && branch.isConditional()
        && !branch.ifTrue().equals(branch.ifFalse())) {
      add(branch.condition(), branch.ifTrue().equals(target), clues, 0);
    } else if (terminator instanceof Switch choice
        && session.values.isTracked(choice.condition())) {
      addCases(choice, target, clues);
    }
  }

  private void addCases(Switch choice, Block target, List<Clue> clues) {
    Expr tested = seenFrom(choice, choice.condition());
    boolean isDefault = choice.defaultTarget().equals(target);
    Bits low = null;
    Bits high = null;
    for (int i = 0; i < choice.caseCount(); i++) {
      Bits value = Values.bits(choice.caseValue(i));
      if (choice.caseTarget(i).equals(target)) {
        low = low == null ? value : low.min(value, false);
        high = high == null ? value : high.max(value, false);
      } else if (isDefault && i < MAX_EXCLUDED_CASES) {
        Clue.add(session, new Fact(Comparison.NE, tested, algebra.constant(value)), clues);
      }
    }
    if (!isDefault && low != null && high != null) {
      Clue.add(session, new Fact(Comparison.UGE, tested, algebra.constant(low)), clues);
      Clue.add(session, new Fact(Comparison.ULE, tested, algebra.constant(high)), clues);
    }
  }

  private void addPromises(Site site, int before, List<Clue> clues) {
    List<Call> promises = site.promises();
    for (int i = promises.size() - 1; i >= 0 && clues.size() < 2 * MAX_FACTS; i--) {
      Call call = promises.get(i);
      if (call.index() < before) {
        add(call.argument(0), true, clues, 0);
        for (Call.Bundle bundle : call.bundles()) {
          addBundle(call, bundle, clues);
        }
      }
    }
  }

  private void addBundle(Call call, Call.Bundle bundle, List<Clue> clues) {
    int count = bundle.end() - bundle.start();
    if (count == 0
        || !call.isIntrinsic("llvm.assume")
        || !session.values.isNumeric(call.operand(bundle.start()))) {
      return;
    }
    Expr subject = seenFrom(call, call.operand(bundle.start()));
    if (bundle.tag().equals("nonnull")) {
      Clue.add(
          session, new Fact(Comparison.NE, subject, algebra.constant(subject.width(), 0)), clues);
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
        Clue.add(
            session, new Fact(Comparison.EQ, low, algebra.resize(offset, zeros, false)), clues);
      }
    }
  }

  private void add(Value condition, boolean holds, List<Clue> clues, int depth) {
    if (condition instanceof IntConstant
        || depth > MAX_JUNCTION_DEPTH
        || clues.size() > 2 * MAX_FACTS) {
      return;
    }
    Junction junction = Junction.of(session.flow, condition);
    if (junction == null) {
      Clue.add(session, test(condition, holds), clues);
    } else if (junction.outcome() == holds || junction.parts().size() == 1) {
      for (Junction.Part part : junction.parts()) {
        add(part.condition(), part.outcome() == (junction.outcome() == holds), clues, depth + 1);
      }
    }
  }
}
