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
import org.philog.analysis.targets.Target;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Load;

/** Prices the clones of one module's functions. Each function and binding is measured once. */
public final class CloneCosts {
  /** How many calls deep a constant is followed. */
  public static final int CHAIN_DEPTH = 7;

  /** A function's estimates may walk this many blocks in all. Further ones find no savings. */
  private static final long MOST_BLOCKS = 2_000_000;

  /** What an inlined call saves besides its arguments: return, frame and spilled registers. */
  static final int CALL_OVERHEAD = 6;

  /**
   * An estimate made {@code depth} calls down a chain, which left it less of the chain to follow.
   */
  private record Known(Estimate estimate, int depth) {}

  final Target target;
  final FunctionBodies structure;
  private final Map<Function, FunctionCosts> weights = new HashMap<>();
  private final Map<Function, double[]> frequencies = new HashMap<>();
  private final Map<Argument, Long> useBonuses = new HashMap<>();
  private final Map<Binding, Known> estimates = new HashMap<>();
  private final List<Binding> chain = new ArrayList<>();

  /** The bindings that a chain of calls has led back to. */
  private final Set<Binding> recursive = new HashSet<>();

  private @Nullable Map<Function, Double> callCounts;

  public CloneCosts(Target target, FunctionBodies structure) {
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
        double iterations = Math.pow(Frequencies.ITERATIONS, body.depth(user.block()));
        bonus += target.cost(user).sizeLatency() * Math.min(Frequencies.MOST, iterations);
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
    FunctionCosts weight = weight(function);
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

  boolean wouldInline(Function caller, Function callee) {
    return Inlining.isPossible(caller, callee, target) && isInlinable(callee, size(callee));
  }

  /** Must be called once calls have been redirected. */
  public void forgetCallCounts() {
    callCounts = null;
  }

  public Estimate estimate(Binding binding) {
    Known known = estimates.get(binding);
    if (known != null && known.depth() <= chain.size()) {
      return known.estimate();
    }
    FunctionCosts weight = weight(binding.function());
    weight.blocksWalked += weight.body.blockCount();
    if (weight.blocksWalked > MOST_BLOCKS) {
      return known != null ? known.estimate() : new Estimate(0, weight.size, weight.size, 0, 0);
    }
    chain.add(binding);
    Estimate estimate = new CloneEstimator(this, binding).total();
    chain.remove(chain.size() - 1);
    estimates.put(binding, new Known(estimate, chain.size()));
    return estimate;
  }

  /**
   * The estimate for a callee's clone; null if the chain of calls is too long or closes a cycle.
   */
  @Nullable Estimate follow(Binding passed) {
    if (chain.contains(passed)) {
      recursive.add(passed);
      return null;
    }
    for (Binding open : chain) {
      if (open.function().equals(passed.function())) {
        return null;
      }
    }
    return chain.size() >= CHAIN_DEPTH ? null : estimate(passed);
  }

  /** Whether a chain of calls has led from this binding back to it. */
  boolean isRecursive(Binding binding) {
    return recursive.contains(binding);
  }

  FunctionCosts weight(Function function) {
    FunctionCosts weight = weights.get(function);
    if (weight == null) {
      weight = new FunctionCosts(structure.body(function), target);
      weights.put(function, weight);
    }
    return weight;
  }

  double[] frequencies(Function function) {
    double[] known = frequencies.get(function);
    if (known == null) {
      known = Frequencies.of(structure.body(function), fold(Binding.of(function)));
      frequencies.put(function, known);
    }
    return known;
  }
}
