package org.philog.transforms.loops;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.LoopNest;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Use;
import org.philog.ir.Value;
import org.philog.ir.edit.SsaVariable;
import org.philog.ir.edit.Substitution;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;

/**
 * Makes each value that is used outside its loop pass through a phi at the loop's exits.
 *
 * <p>All entries of the new phis carry that one value, so each use reads what it read before. A use
 * that no phi may serve, such as that of a token or by a lifetime marker, is left alone.
 */
public final class Lcssa implements Pass {
  private final @Nullable List<Function> chosen;

  /** Works on every function. */
  public Lcssa() {
    chosen = null;
  }

  public Lcssa(Collection<Function> functions) {
    chosen = List.copyOf(functions);
  }

  @Override
  public List<String> needs() {
    return LoopNest.NEEDS;
  }

  @Override
  public boolean round(PassContext context) {
    Analysis analysis = chosen == null ? context.analysis() : context.analysis(chosen);
    analysis.derive(needs());
    LoopNest nest = new LoopNest(analysis.library());
    Map<Function, SsaVariable> variables = new HashMap<>();
    ArrayDeque<Instruction> pending = new ArrayDeque<>();
    for (Block block : nest.blocks()) {
      pending.addAll(block.instructions());
    }
    while (!pending.isEmpty()) {
      Instruction value = pending.remove();
      Loop loop = nest.innermost(value.block());
      List<Use> outside = loop == null ? List.of() : usesOutside(value, nest, loop);
      if (loop != null && !outside.isEmpty()) {
        SsaVariable variable = variables.get(value.function());
        if (variable == null) {
          variable = new SsaVariable(value.function());
          variables.put(value.function(), variable);
        }
        // A new phi may be in another loop, which its own value then leaves.
        List<Phi> phis = close(new InLoop(nest, loop, value), outside, variable);
        pending.addAll(phis);
        context.count("exit phis placed", phis.size());
      }
    }
    return false;
  }

  /** A value, seen as a variable that every block of its loop assigns. */
  private record InLoop(LoopNest nest, Loop loop, Instruction value)
      implements SsaVariable.Definitions {
    @Override
    public @Nullable Value atEnd(Block block) {
      return nest.contains(loop, block) ? value : null;
    }
  }

  private static List<Use> usesOutside(Instruction value, LoopNest nest, Loop loop) {
    List<Use> outside = new ArrayList<>();
    for (Use use : value.uses()) {
      if (place(use) != value.block()
          && !nest.contains(loop, place(use))
          && !Substitution.isFixed((Instruction) use.user(), use.index())) {
        outside.add(use);
      }
    }
    return outside;
  }

  /** A phi reads its operand at the end of the block that the operand comes from. */
  private static Block place(Use use) {
    return use.user() instanceof Phi phi
        ? phi.incomingBlock(use.index())
        : ((Instruction) use.user()).block();
  }

  private static List<Phi> close(InLoop definitions, List<Use> outside, SsaVariable variable) {
    Instruction value = definitions.value;
    List<Block> readers = new ArrayList<>();
    for (Use use : outside) {
      if (variable.isReachable(place(use))) {
        readers.add(place(use));
      }
    }
    variable.begin(value.type(), definitions, readers);
    List<Phi> phis =
        variable.placePhisAfterAssignments(value.hasName() ? value.name() + ".lcssa" : "");
    for (Use use : outside) {
      use.set(
          variable.isReachable(place(use))
              ? variable.valueAtStart(place(use))
              : Constant.poison(value.type()));
    }
    return phis;
  }
}
