package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Switch;
import org.philog.ir.Value;
import org.philog.ir.fold.Evaluator;

/**
 * What follows in one function from constant arguments: the instructions that fold, and the edges
 * that are no longer taken. It both prices a clone and is then applied to it.
 *
 * <p>One pass in reverse postorder visits only the blocks that a change reaches. It is pessimistic:
 * an edge that closes a cycle counts as taken, with an unknown value unless that is a constant or
 * the phi itself. So each finding is true on its own. No result is undef or poison.
 */
public final class Folding extends Evaluator {
  private final Body body;
  private final Map<Value, Constant> known = new HashMap<>();
  private final List<Instruction> folded = new ArrayList<>();
  private final List<Instruction> touched = new ArrayList<>();
  private final Set<Instruction> waiting = new HashSet<>();
  private final BitSet changed = new BitSet();
  private final BitSet live = new BitSet();

  /** By a block's index: the one successor that its branch is known to take. */
  private final @Nullable Block[] taken;

  private boolean changesFlow;

  Folding(Body body, Binding binding) {
    this.body = body;
    this.taken = new Block[body.blockCount()];
    for (Argument argument : binding.arguments()) {
      learn(argument, binding.constant(argument));
    }
    live.set(body.function.entry().index());
    for (Block block : body.order()) {
      if (!changesFlow || live.get(block.index())) {
        visit(block);
      } else {
        wakePhis(block);
      }
    }
  }

  @Override
  public @Nullable Constant valueOf(Value value) {
    return value instanceof Constant constant ? constant : known.get(value);
  }

  /** The instructions with a constant result, each after those that it uses. */
  public List<Instruction> folded() {
    return folded;
  }

  /** The instructions of live blocks that got a constant operand, but no constant result. */
  List<Instruction> touched() {
    return touched;
  }

  /** Where a block's branch or switch is known to go, or null. */
  public @Nullable Block taken(Block block) {
    return taken[block.index()];
  }

  /** Whether a reachable block can still run. */
  public boolean isLive(Block block) {
    return !changesFlow || live.get(block.index());
  }

  /** Whether any branch folds. */
  public boolean changesFlow() {
    return changesFlow;
  }

  List<Block> successors(Block block) {
    Block only = taken(block);
    return !isLive(block) ? List.of() : only == null ? block.successors() : List.of(only);
  }

  private void visit(Block block) {
    if (changed.get(block.index())) {
      for (Instruction instruction : block) {
        if (waiting.contains(instruction)) {
          evaluate(instruction);
        }
      }
    }
    Block only = taken(block);
    if (only != null) {
      if (!changesFlow) {
        startTrackingFlow(block);
      }
      wakePhis(block);
    }
    if (changesFlow) {
      enterSuccessors(block);
    }
  }

  /** Until a branch folds every block is live, and no edge needs a look. */
  private void startTrackingFlow(Block from) {
    for (Block earlier : body.order()) {
      if (earlier.equals(from)) {
        break;
      }
      enterSuccessors(earlier);
    }
    // In an irreducible cycle, an edge from a later block may be the one that keeps a block live.
    for (Block block : body.order()) {
      for (Block next : block.successors()) {
        if (!body.isForward(block, next) && !body.isBackEdge(block, next)) {
          live.set(next.index());
        }
      }
    }
    changesFlow = true;
  }

  private void enterSuccessors(Block block) {
    for (Block next : successors(block)) {
      live.set(next.index());
    }
  }

  private void wakePhis(Block predecessor) {
    for (Block next : predecessor.successors()) {
      for (Instruction phi = next.first(); phi instanceof Phi; phi = phi.next()) {
        wake(phi);
      }
    }
  }

  private void wake(Instruction instruction) {
    waiting.add(instruction);
    changed.set(instruction.block().index());
  }

  private void learn(Value value, Constant constant) {
    known.put(value, constant);
    for (Instruction user : value.users()) {
      wake(user);
    }
  }

  private void evaluate(Instruction instruction) {
    Constant result = constant(instruction);
    if (result != null) {
      folded.add(instruction);
      learn(instruction, result);
      return;
    }
    touched.add(instruction);
    if (instruction instanceof Branch || instruction instanceof Switch) {
      taken[instruction.block().index()] = successor(instruction);
    }
  }

  @Override
  protected boolean mayPass(Block from, Block to) {
    if (!body.isReachable(from) || !body.isForward(from, to)) {
      return body.isReachable(from);
    }
    Block only = taken(from);
    return isLive(from) && (only == null || only.equals(to));
  }
}
