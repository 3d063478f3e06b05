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
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Select;
import org.philog.ir.Switch;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;

/**
 * What follows in one function from constant arguments: the instructions that fold, and the edges
 * that are no longer taken. It both prices a clone and is then applied to it.
 *
 * <p>One pass in reverse postorder visits only the blocks that a change reaches. It is pessimistic:
 * an edge that closes a cycle counts as taken, with an unknown value unless that is a constant or
 * the phi itself. So each finding is true on its own. No result is undef or poison.
 */
public final class Folding {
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

  /** The constant that a value is known to be, or null. */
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
    Constant result = instruction instanceof Phi phi ? merge(phi) : fold(instruction);
    if (result != null && !result.isUndefOrPoison()) {
      folded.add(instruction);
      learn(instruction, result);
      return;
    }
    touched.add(instruction);
    if (instruction instanceof Branch branch
        && branch.isConditional()
        && valueOf(branch.condition()) instanceof IntConstant condition) {
      taken[branch.block().index()] = condition.isZero() ? branch.ifFalse() : branch.ifTrue();
    } else if (instruction instanceof Switch choice
        && valueOf(choice.condition()) instanceof IntConstant condition) {
      taken[choice.block().index()] = choice.targetOf(condition);
    }
  }

  private @Nullable Constant merge(Phi phi) {
    Constant common = null;
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (mayBeTaken(phi.incomingBlock(i), phi.block()) && !phi.incomingValue(i).equals(phi)) {
        Constant incoming = valueOf(phi.incomingValue(i));
        if (incoming == null || (common != null && !common.equals(incoming))) {
          return null;
        }
        common = incoming;
      }
    }
    return common;
  }

  private boolean mayBeTaken(Block from, Block to) {
    if (!body.isReachable(from) || !body.isForward(from, to)) {
      return body.isReachable(from);
    }
    Block only = taken(from);
    return isLive(from) && (only == null || only.equals(to));
  }

  private @Nullable Constant fold(Instruction instruction) {
    if (!instruction.hasResult() || instruction.isTerminator() || instruction.has(Flag.MUSTTAIL)) {
      return null;
    }
    if (instruction instanceof Select select
        && valueOf(select.condition()) instanceof IntConstant condition) {
      return valueOf(condition.isZero() ? select.ifFalse() : select.ifTrue());
    }
    List<Constant> operands = new ArrayList<>(instruction.operandCount());
    for (int i = 0; i < instruction.operandCount(); i++) {
      Constant operand = valueOf(instruction.operand(i));
      if (operand == null) {
        return absorbing(instruction);
      }
      operands.add(operand);
    }
    return ConstantFolder.fold(instruction, operands);
  }

  /** The operand that decides the result alone: zero in a product or an and, all ones in an or. */
  private @Nullable Constant absorbing(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.MUL || opcode == Opcode.AND || opcode == Opcode.OR) {
      for (int i = 0; i < 2; i++) {
        if (valueOf(instruction.operand(i)) instanceof IntConstant operand
            && (opcode == Opcode.OR ? operand.isAllOnes() : operand.isZero())) {
          return operand;
        }
      }
    }
    return null;
  }
}
