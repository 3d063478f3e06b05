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
import org.philog.analysis.Facts;
import org.philog.analysis.targets.Target;
import org.philog.analysis.targets.Targets;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Load;

/** Prices one module's functions and their clones. Each function and binding is measured once. */
public final class CloneCosts {
  /** The relations that {@link #of} reads. */
  public static final List<String> NEEDS = needs();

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
  private final Map<Function, Frequencies> frequencies = new HashMap<>();
  private final Map<Function, BranchOdds> odds = new HashMap<>();
  private final int padding;
  private final Map<Argument, Long> useBonuses = new HashMap<>();
  private final Map<Binding, Known> estimates = new HashMap<>();
  private final List<Binding> chain = new ArrayList<>();

  /** The bindings that a chain of calls has led back to. */
  private final Set<Binding> recursive = new HashSet<>();

  private @Nullable CallCounts callCounts;

  public CloneCosts(Target target, FunctionBodies structure) {
    this.target = target;
    this.structure = structure;
    int votes = 0;
    for (Function function : structure.functions()) {
      votes += BranchOdds.paddingVote(structure.body(function));
    }
    padding = votes > 0 ? 1 : 0;
  }

  /** With all that the facts of the whole module can tell. */
  public static CloneCosts of(Facts facts) {
    FunctionBodies structure = new FunctionBodies(facts);
    structure.readEphemeral(facts);
    structure.readTrips(facts);
    return new CloneCosts(Targets.of(facts), structure);
  }

  private static List<String> needs() {
    List<String> needs = new ArrayList<>(FunctionBodies.NEEDS);
    needs.addAll(List.of("ephemeral", "max_trip_count", "trip_count"));
    return List.copyOf(needs);
  }

  /** As {@code -Os} and {@code -Oz} make every function do, and the attribute {@code cold} one. */
  public static boolean asksToBeSmall(Function function) {
    return function.attributes().has("optsize") || function.attributes().has("minsize");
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
    return LlvmInliner.PER_INSTRUCTION * instructions(function) * (clones + 1);
  }

  /** Whether an inliner would take the function, if it had this size. */
  public boolean isInlinable(Function function, long size) {
    return LlvmInliner.isLikely(weight(function), size);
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
        && LlvmInliner.isPossible(argument.function(), callee, target)) {
      for (Instruction user : new HashSet<>(argument.users())) {
        if (user instanceof Call call
            && call.callee().equals(argument)
            && call.functionType().equals(callee.functionType())) {
          bonus += LlvmInliner.gain(weight(callee));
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
    return frequencies(block.function()).runs(block);
  }

  /** How often a function is called in a run. */
  public double frequency(Function function) {
    if (callCounts == null) {
      callCounts = new CallCounts(structure, this);
    }
    return callCounts.of(function);
  }

  boolean wouldInline(Function caller, Function callee) {
    return LlvmInliner.isPossible(caller, callee, target) && isInlinable(callee, size(callee));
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
    if (!mayWalk(binding.function())) {
      return known != null ? known.estimate() : new Estimate(0, weight.size, weight.size, 0, 0);
    }
    chain.add(binding);
    Estimate estimate = new CloneEstimator(this, binding).total();
    chain.remove(chain.size() - 1);
    estimates.put(binding, new Known(estimate, chain.size()));
    return estimate;
  }

  /** Counts one more walk over the function's blocks, and says whether its budget allows it. */
  boolean mayWalk(Function function) {
    FunctionCosts weight = weight(function);
    weight.blocksWalked += weight.body.blockCount();
    return weight.blocksWalked <= MOST_BLOCKS;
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

  Frequencies frequencies(Function function) {
    Frequencies known = frequencies.get(function);
    if (known == null) {
      known = new Frequencies(structure.body(function), odds(function), fold(Binding.of(function)));
      frequencies.put(function, known);
    }
    return known;
  }

  /** Of the function as it would be after this folding. */
  Frequencies frequencies(Function function, Folding folding) {
    return folding.changesFlow()
        ? new Frequencies(structure.body(function), odds(function), folding)
        : frequencies(function);
  }

  /** Must be called once the function's branch weights have changed. */
  void forgetFrequencies(Function function) {
    frequencies.remove(function);
    odds.remove(function);
  }

  BranchOdds odds(Function function) {
    BranchOdds known = odds.get(function);
    if (known == null) {
      known = new BranchOdds(structure.body(function), padding);
      odds.put(function, known);
    }
    return known;
  }
}
