package org.philog.analysis.cost;

import java.util.HashSet;
import java.util.Set;
import org.philog.analysis.targets.Cost;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** Adds up one estimate. */
final class CloneEstimator {
  private final CloneCosts costs;
  private final Binding binding;
  private final FunctionCosts weight;
  private final Folding folding;
  private final Frequencies frequencies;
  private double savings;
  private double work;
  private long size;
  private long calleeSize;
  private long resolvedCalls;
  private boolean callsItself;
  private final Set<Binding> followed = new HashSet<>();

  CloneEstimator(CloneCosts costs, Binding binding) {
    this.costs = costs;
    this.binding = binding;
    weight = costs.weight(binding.function());
    folding = costs.fold(binding);
    frequencies = costs.frequencies(binding.function(), folding);
  }

  Estimate total() {
    for (Block block : weight.body.order()) {
      if (folding.isLive(block)) {
        size += weight.blockSize[block.index()];
        work += frequencies.runs(block) * weight.blockWork[block.index()];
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
        savings +=
            runs(instruction) * Math.max(1, costs.target.cost(instruction).sizeLatency() / 2);
      }
    }
    int calls = costs.isRecursive(binding) ? Frequencies.ITERATIONS : 1;
    // A recursion that drops the constants leaves the clone only the outermost of many calls.
    int beside =
        calls == 1 && callsItself ? Frequencies.ITERATIONS * Frequencies.ITERATIONS : calls;
    return new Estimate(calls * savings, beside * work, size, calleeSize, resolvedCalls);
  }

  private double runs(Instruction instruction) {
    return frequencies.runs(instruction.block());
  }

  private void remove(Instruction instruction) {
    if (!weight.body.isWeightless(instruction)) {
      Cost cost = costs.target.cost(instruction);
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
      if (costs.wouldInline(binding.function(), callee)) {
        savings += runs(call) * (call.argumentCount() + CloneCosts.CALL_OVERHEAD);
        work += runs(call) * CloneCosts.CALL_OVERHEAD;
        size += Math.max(0, costs.size(callee) - call.argumentCount() - 2);
      }
    }
    if (callee.isIntrinsic()) {
      boolean sized = call.argumentCount() > 2 && isLearnt(call.argument(2));
      savings +=
          sized && callee.name().startsWith("llvm.mem") ? runs(call) * CloneCosts.CALL_OVERHEAD : 0;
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
      if (constant != null && costs.structure.canSpecialize(argument)) {
        passed = passed.with(argument.index(), constant);
      }
    }
    callsItself |= callee.equals(binding.function());
    Estimate inner = passed.arguments().isEmpty() ? null : costs.follow(passed);
    if (inner != null
        && (inner.resolvedCalls() > 0
            || runs(call) * inner.savings() >= inner.size() + inner.calleeSize())) {
      savings += runs(call) * inner.savings();
      work += runs(call) * inner.work();
      if (followed.add(passed)) {
        calleeSize += inner.size() + inner.calleeSize();
        resolvedCalls += inner.resolvedCalls();
      }
    }
  }
}
