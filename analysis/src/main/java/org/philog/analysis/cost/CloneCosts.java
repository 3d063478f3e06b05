package org.philog.analysis.cost;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.targets.Cost;
import org.philog.analysis.targets.Target;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.Value;

/** Prices the clones of one module's functions. Each function and binding is measured once. */
public final class CloneCosts {
  /** How many calls deep a constant is followed. */
  public static final int CHAIN_DEPTH = 4;

  /** What an inlined call saves besides its arguments: return, frame and spilled registers. */
  private static final int CALL_OVERHEAD = 6;

  private final Target target;
  private final Structure structure;
  private final Map<Function, Weight> weights = new HashMap<>();
  private final Map<Function, double[]> frequencies = new HashMap<>();
  private final Map<Argument, Long> useBonuses = new HashMap<>();
  private final Map<Binding, Estimate> estimates = new HashMap<>();
  private final List<Binding> chain = new ArrayList<>();

  /** The bindings that a chain of calls has led back to. */
  private final Set<Binding> recursive = new HashSet<>();

  private @Nullable Map<Function, Double> callCounts;

  public CloneCosts(Target target, Structure structure) {
    this.target = target;
    this.structure = structure;
  }

  /** Ephemeral ones and debug calls aside. */
  public long instructions(Function function) {
    return weight(function).instructions;
  }

  public long size(Function function) {
    return weight(function).size;
  }

  /** The classic price of a clone, after so many others. */
  public long classicCost(Function function, long clones) {
    return Inlining.PER_INSTRUCTION * instructions(function) * (clones + 1);
  }

  /** Whether an inliner would take the function, if it had this size. */
  public boolean isInlinable(Function function, long size) {
    return Inlining.isLikely(weight(function), size);
  }

  /** The costs of the argument's users, and of theirs after a load or cast, by loop depth. */
  public long useBonus(Argument argument) {
    Long known = useBonuses.get(argument);
    if (known != null) {
      return known;
    }
    Body body = structure.body(argument.function());
    Set<Instruction> seen = new HashSet<>();
    Deque<Instruction> work = new ArrayDeque<>(argument.users());
    double bonus = 0;
    while (!work.isEmpty()) {
      Instruction user = work.pop();
      if (seen.add(user)) {
        double turns = Math.pow(Frequencies.TURNS, body.depth(user.block()));
        bonus += target.cost(user).sizeLatency() * Math.min(Frequencies.MOST, turns);
        if (user instanceof Load || user instanceof Cast) {
          work.addAll(user.users());
        }
      }
    }
    long result = (long) Math.min(1e15, bonus);
    useBonuses.put(argument, result);
    return result;
  }

  /** What inlining would gain at the calls through the argument, if it were this constant. */
  public long inlineBonus(Argument argument, Constant constant) {
    long bonus = 0;
    if (constant instanceof Function callee
        && Inlining.isPossible(argument.function(), callee, target)) {
      for (Instruction user : new HashSet<>(argument.users())) {
        if (user instanceof Call call
            && call.callee().equals(argument)
            && call.functionType().equals(callee.functionType())) {
          bonus += Inlining.gain(weight(callee));
        }
      }
    }
    return bonus;
  }

  public Folding fold(Binding binding) {
    return new Folding(structure.body(binding.function()), binding);
  }

  /** How often a block runs in one call of its function. */
  public double frequency(Block block) {
    return frequencies(block.function())[block.index()];
  }

  /** How often a function is called in a run. */
  public double frequency(Function function) {
    if (callCounts == null) {
      callCounts = CallCounts.of(structure, this);
    }
    return callCounts.getOrDefault(function, 0.0);
  }

  /**
   * The work of one call, callees aside. A call that stays a call pays for frame and return; one
   * that an inliner would likely take is free.
   */
  public double work(Function function) {
    Weight weight = weight(function);
    double work = 0;
    for (Block block : weight.body.order()) {
      long once = weight.blockWork[block.index()];
      for (Instruction instruction : block) {
        if (instruction instanceof Call call && call.intrinsicName().isEmpty()) {
          Function callee = call.calledFunction();
          boolean inlined = callee != null && wouldInline(function, callee);
          once += inlined ? -target.cost(call).sizeLatency() : CALL_OVERHEAD;
        }
      }
      work += frequency(block) * once;
    }
    return work;
  }

  private boolean wouldInline(Function caller, Function callee) {
    return Inlining.isPossible(caller, callee, target) && isInlinable(callee, size(callee));
  }

  /** Must be called once calls have been redirected. */
  public void forgetCallCounts() {
    callCounts = null;
  }

  public Estimate estimate(Binding binding) {
    Estimate estimate = estimates.get(binding);
    if (estimate == null) {
      chain.add(binding);
      estimate = new Tally(binding).total();
      chain.remove(chain.size() - 1);
      estimates.put(binding, estimate);
    }
    return estimate;
  }

  private Weight weight(Function function) {
    Weight weight = weights.get(function);
    if (weight == null) {
      weight = new Weight(structure.body(function), target);
      weights.put(function, weight);
    }
    return weight;
  }

  private double[] frequencies(Function function) {
    double[] known = frequencies.get(function);
    if (known == null) {
      known = Frequencies.of(structure.body(function), fold(Binding.of(function)));
      frequencies.put(function, known);
    }
    return known;
  }

  /** Adds up one estimate. */
  private final class Tally {
    private final Binding binding;
    private final Weight weight;
    private final Folding folding;
    private final double[] runs;
    private double savings;
    private double work;
    private long size;
    private long calleeSize;
    private long resolvedCalls;
    private final Set<Binding> followed = new HashSet<>();

    Tally(Binding binding) {
      this.binding = binding;
      weight = weight(binding.function());
      folding = fold(binding);
      runs =
          folding.changesFlow()
              ? Frequencies.of(weight.body, folding)
              : frequencies(binding.function());
    }

    Estimate total() {
      for (Block block : weight.body.order()) {
        if (folding.isLive(block)) {
          size += weight.blockSize[block.index()];
          work += runs[block.index()] * weight.blockWork[block.index()];
        }
      }
      for (Instruction instruction : folding.folded()) {
        remove(instruction);
      }
      for (Instruction instruction : folding.touched()) {
        if (instruction.isTerminator() && folding.taken(instruction.block()) != null) {
          remove(instruction);
        } else if (instruction instanceof Call call) {
          simplify(call);
        } else if (isCheapened(instruction)) {
          savings += runs(instruction) * Math.max(1, target.cost(instruction).sizeLatency() / 2);
        }
      }
      int depth = recursive.contains(binding) ? Frequencies.TURNS : 1;
      return new Estimate(depth * savings, depth * work, size, calleeSize, resolvedCalls);
    }

    private double runs(Instruction instruction) {
      return runs[instruction.block().index()];
    }

    private void remove(Instruction instruction) {
      if (!weight.body.isWeightless(instruction)) {
        Cost cost = target.cost(instruction);
        size -= cost.size();
        savings += runs(instruction) * cost.sizeLatency();
      }
    }

    /** Whether a constant operand lets the back end pick something simpler. */
    private boolean isCheapened(Instruction instruction) {
      return switch (instruction.opcode()) {
        case SELECT -> folding.valueOf(instruction.operand(0)) != null;
        case UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR -> isLearnt(instruction.operand(1));
        default -> false;
      };
    }

    private boolean isLearnt(Value value) {
      return !(value instanceof Constant) && folding.valueOf(value) != null;
    }

    private void simplify(Call call) {
      if (!(folding.valueOf(call.callee()) instanceof Function callee)
          || !callee.functionType().equals(call.functionType())) {
        return;
      }
      if (isLearnt(call.callee())) {
        resolvedCalls++;
        savings += runs(call);
        if (wouldInline(binding.function(), callee)) {
          savings += runs(call) * (call.argumentCount() + CALL_OVERHEAD);
          work += runs(call) * CALL_OVERHEAD;
          size += Math.max(0, size(callee) - call.argumentCount() - 2);
        }
      }
      if (callee.isIntrinsic()) {
        boolean sized = call.argumentCount() > 2 && isLearnt(call.argument(2));
        savings += sized && callee.name().startsWith("llvm.mem") ? runs(call) * CALL_OVERHEAD : 0;
      } else if (!callee.isDeclaration()) {
        follow(call, callee);
      }
    }

    /** Counts what the callee would gain from the constants that this call now passes. */
    private void follow(Call call, Function callee) {
      Binding passed = Binding.of(callee);
      for (Argument argument : callee.arguments()) {
        Value actual = call.argument(argument.index());
        Constant constant = isLearnt(actual) ? folding.valueOf(actual) : null;
        if (constant != null && structure.canSpecialize(argument)) {
          passed = passed.with(argument.index(), constant);
        }
      }
      if (chain.contains(passed)) {
        recursive.add(passed);
      } else if (!passed.arguments().isEmpty()
          && chain.size() < CHAIN_DEPTH
          && !callee.equals(binding.function())) {
        Estimate inner = estimate(passed);
        if (runs(call) * inner.savings() >= inner.size() + inner.calleeSize()
            || inner.resolvedCalls() > 0) {
          savings += runs(call) * inner.savings();
          work += runs(call) * inner.work();
          if (followed.add(passed)) {
            calleeSize += inner.size() + inner.calleeSize();
            resolvedCalls += inner.resolvedCalls();
          }
        }
      }
    }
  }
}
