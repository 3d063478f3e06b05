package org.philog.analysis.scev;

import java.util.LinkedHashSet;
import java.util.Set;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;

/** Runs a function, and holds everything that the analysis says of it against what happens. */
final class Trial {
  private record Claim(Expr expr, Expr seen, Range range, int zeros, Range here, int outcome) {}

  private static final int SHORT_RUN = 10;

  private final ScalarEvolution evolution;
  private final Function function;
  private final Claim[] claims;
  private final Set<Recurrence> recurrences = new LinkedHashSet<>();
  private final long[] multiples;
  private final int iterationLimit;
  private Machine machine;
  private Evaluator evaluator;
  private long[] iterations;
  private String failure;
  private int countsMet;
  private int runs;

  Trial(ScalarEvolution evolution, int width) {
    this.evolution = evolution;
    function = evolution.flow().function();
    iterationLimit = 4 << width;
    claims = new Claim[function.instructionCount()];
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (evolution.isTracked(instruction)) {
          claims[instruction.ordinal()] = claim(instruction);
        }
      }
    }
    multiples = evolution.flow().loops().stream().mapToLong(evolution::tripMultiple).toArray();
  }

  private Claim claim(Instruction instruction) {
    Expr expr = evolution.expression(instruction);
    collect(expr);
    int outcome = -1;
    if (instruction instanceof Compare) {
      outcome = evolution.provesCondition(instruction, true, instruction) ? 1 : outcome;
      outcome = evolution.provesCondition(instruction, false, instruction) ? 0 : outcome;
    }
    return new Claim(
        expr,
        evolution.atScope(expr, evolution.flow().loopOf(instruction.block())),
        evolution.range(expr),
        evolution.trailingZerosAt(expr, instruction),
        evolution.rangeAt(expr, instruction),
        outcome);
  }

  private void collect(Expr expr) {
    if (expr instanceof Recurrence recurrence && recurrence.isAffine()) {
      evolution.flags(recurrence);
      recurrences.add(recurrence);
    }
    expr.operands().forEach(this::collect);
  }

  /** How often, in runs with defined behaviour, a loop with an exact count ended. */
  int countsMet() {
    return countsMet;
  }

  /** The first false claim, or null. Nothing is false of a run with undefined behaviour. */
  String run(long... arguments) {
    machine = new Machine(function, arguments);
    iterations = new long[evolution.flow().loops().size()];
    evaluator = new Evaluator(machine::get, iterations);
    failure = null;
    runs++;
    int before = countsMet;
    boolean endless = execute();
    if (machine.isUndefined() || (endless && function.attributes().has("mustprogress"))) {
      countsMet = before;
      return null;
    }
    return failure;
  }

  private boolean execute() {
    Block block = function.entry();
    while (true) {
      for (Instruction at = block.first(); !at.isTerminator(); at = at.next()) {
        if (at instanceof Call call && call.intrinsicName().isEmpty()) {
          if (machine.decide(call.argument(0))) {
            return false;
          }
        } else if (!(at instanceof Phi)) {
          machine.execute(at);
        }
        judge(at);
      }
      if (!(block.terminator() instanceof Branch branch) || machine.isUndefined()) {
        return false;
      }
      Block next =
          branch.isConditional()
              ? (machine.decide(branch.condition()) ? branch.ifTrue() : branch.ifFalse())
              : branch.target();
      if (!follow(block, next)) {
        return true;
      }
      block = next;
    }
  }

  /** False where a loop has run for long enough. */
  private boolean follow(Block from, Block to) {
    Loop target = evolution.flow().loopOf(to);
    for (Loop left = evolution.flow().loopOf(from);
        left != null && !left.contains(target);
        left = left.parent()) {
      judgeExit(left);
    }
    machine.enter(to, from);
    if (target == null || !target.header().block().equals(to)) {
      return true;
    }
    boolean again = target.contains(evolution.flow().site(from));
    iterations[target.index()] = again ? iterations[target.index()] + 1 : 0;
    judgeIteration(target);
    // Running on only matters for a count, or to see whether a false claim is excused.
    boolean worthIt =
        failure != null || evolution.count(target).maxBackedges() != null || runs % 16 == 0;
    return iterations[target.index()] < (worthIt ? iterationLimit : SHORT_RUN);
  }

  private void judge(Instruction instruction) {
    Claim claim = claims[instruction.ordinal()];
    if (claim == null || failure != null || machine.isPoison(instruction)) {
      return;
    }
    long value = machine.get(instruction);
    Bits bits = Bits.of(claim.expr.width(), value);
    if (evaluator.of(claim.expr) != value
        || evaluator.of(claim.seen) != value
        || !claim.range.contains(bits)
        || !claim.here.contains(bits)
        || bits.trailingZeros() < claim.zeros
        || (claim.outcome >= 0 && claim.outcome != value)) {
      failure = instruction + " is " + value + ", not " + claim;
    }
  }

  private void judgeIteration(Loop loop) {
    long iteration = iterations[loop.index()];
    LoopCount count = evolution.count(loop);
    if (failure == null
        && count.backedges() != null
        && iteration > evaluator.of(count.backedges())) {
      failure = loop + " passes " + count.backedges();
    }
    if (failure == null
        && count.maxBackedges() != null
        && iteration > count.maxBackedges().toLong(false)) {
      failure = loop + " passes its maximum " + count.maxBackedges();
    }
    for (Recurrence recurrence : recurrences) {
      if (failure == null && recurrence.loop().equals(loop) && wraps(recurrence, iteration)) {
        failure =
            recurrence
                + " with flags "
                + recurrence.knownFlags()
                + " wraps on iteration "
                + iteration;
      }
    }
  }

  private boolean wraps(Recurrence recurrence, long iteration) {
    int width = recurrence.width();
    for (int flag : new int[] {NoWrap.SIGNED, NoWrap.UNSIGNED, NoWrap.SIGNED_STEP, NoWrap.SELF}) {
      long travel = iteration * evaluator.read(recurrence.firstStep(), flag != NoWrap.UNSIGNED);
      long exact =
          flag == NoWrap.SELF
              ? Math.abs(travel)
              : evaluator.read(recurrence.start(), flag == NoWrap.SIGNED) + travel;
      if (NoWrap.has(recurrence.knownFlags(), flag)
          && exact != Machine.read(exact, width, flag == NoWrap.SIGNED)) {
        return true;
      }
    }
    return false;
  }

  private void judgeExit(Loop loop) {
    long taken = iterations[loop.index()];
    Expr backedges = evolution.count(loop).formula();
    if (failure == null && backedges != null) {
      countsMet++;
      if (evaluator.of(backedges) != taken || (taken + 1) % multiples[loop.index()] != 0) {
        failure =
            loop + " takes " + taken + ", not " + backedges + " by " + multiples[loop.index()];
      }
    }
  }
}
