package org.philog.transforms.specialize;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.cost.Binding;
import org.philog.analysis.cost.CloneCounts;
import org.philog.analysis.cost.Folding;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.FunctionClone;
import org.philog.ir.Instruction;
import org.philog.ir.Names;
import org.philog.ir.Phi;
import org.philog.ir.edit.DeadCode;
import org.philog.ir.edit.Edges;
import org.philog.ir.edit.Substitution;
import org.philog.transforms.choice.InputNames;

/** Makes clones, and remembers them so that later calls with the same constants share them. */
final class Clones {
  private record Made(Binding binding, Function copy) {}

  private final Map<Function, List<Made>> byOriginal = new LinkedHashMap<>();
  private final InputNames names;
  private final CloneCounts counts;

  Clones(InputNames names, CloneCounts counts) {
    this.names = names;
    this.counts = counts;
  }

  /** Copies a function, puts the constants in, and applies what folds. */
  Function make(Binding binding, Folding folding) {
    Function original = binding.function();
    FunctionClone copy = FunctionClone.of(original, nameFor(original));
    names.add(original, copy);
    counts.add(original, copy, folding);
    for (Argument argument : binding.arguments()) {
      Substitution.replaceUses(copy.twin(argument), binding.constant(argument));
    }
    for (Instruction folded : folding.folded()) {
      Instruction twin = (Instruction) copy.twin(folded);
      Substitution.replace(twin, Objects.requireNonNull(folding.valueOf(folded)));
    }
    for (Block block : original.blocks()) {
      Block taken = folding.taken(block);
      if (taken != null) {
        Edges.keepOnly((Block) copy.twin(block), (Block) copy.twin(taken));
      }
    }
    DeadCode.removeUnreachableBlocks(copy.function());
    List<Phi> phis = new ArrayList<>();
    for (Block block : copy.function().blocks()) {
      phis.addAll(folding.changesFlow() ? block.phis() : List.of());
    }
    DeadCode.removeTrivialPhis(phis);
    DeadCode.removeDeadInstructions(copy.function());
    List<Made> made = byOriginal.get(original);
    if (made == null) {
      made = new ArrayList<>();
      byOriginal.put(original, made);
    }
    made.add(new Made(binding, copy.function()));
    return copy.function();
  }

  /** The clone that was made for just these constants, or null. */
  @Nullable Function find(Binding binding) {
    for (Made made : byOriginal.getOrDefault(binding.function(), List.of())) {
      if (made.copy().isPlaced() && made.binding().equals(binding)) {
        return made.copy();
      }
    }
    return null;
  }

  /** Sends a call to the most specific clone that suits it. This is what closes a recursion. */
  void reuseFor(Call call) {
    for (Function better = best(call); better != null; better = best(call)) {
      redirect(call, better);
    }
  }

  void redirect(Call call, Function clone) {
    counts.redirect(call, clone);
    call.setCallee(clone);
  }

  /** Brings the profile up to date with the calls that were redirected. */
  void settleCounts() {
    counts.settle();
  }

  /** Every function that has been cloned, and every clone. */
  List<Function> involved() {
    List<Function> functions = new ArrayList<>(byOriginal.keySet());
    for (List<Made> clones : byOriginal.values()) {
      for (Made made : clones) {
        functions.add(made.copy());
      }
    }
    return functions;
  }

  private @Nullable Function best(Call call) {
    Function callee = call.calledFunction();
    if (callee == null || !callee.callingConvention().equals(call.callingConvention())) {
      return null;
    }
    Function best = null;
    int widest = 0;
    for (Made made : byOriginal.getOrDefault(callee, List.of())) {
      if (made.copy().isPlaced()
          && made.binding().isPassedBy(call)
          && Substitution.mayName(call.function(), made.copy())
          && made.binding().arguments().size() > widest) {
        best = made.copy();
        widest = made.binding().arguments().size();
      }
    }
    return best;
  }

  /** {@code sort.specialized.2}; a clone of a clone is numbered after the first original. */
  private static String nameFor(Function original) {
    String name = original.name();
    int suffix = name.lastIndexOf(".specialized.");
    String stem = (suffix < 0 ? name : name.substring(0, suffix)) + ".specialized.";
    int number = 1;
    while (original.module().global(Names.spell(stem + number)) != null) {
      number++;
    }
    return stem + number;
  }
}
