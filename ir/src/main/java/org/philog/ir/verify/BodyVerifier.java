package org.philog.ir.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.PredecessorLists;
import org.philog.ir.Value;

/** Checks the shape of one function's body, and where its values are used. */
final class BodyVerifier {
  private final Function function;
  private final List<Block> blocks;
  private final PredecessorLists predecessors;
  private final DominatorTree dominators;

  /** By block index, for the phi being checked: the edges without an entry yet, and the value. */
  private final int[] unmatchedEdges;

  private final @Nullable Value[] incoming;

  BodyVerifier(Function function) {
    this.function = function;
    blocks = function.blocks();
    predecessors = new PredecessorLists(function);
    dominators = DominatorTree.of(function);
    unmatchedEdges = new int[blocks.size()];
    incoming = new Value[blocks.size()];
  }

  @Nullable Fault firstFault() {
    for (int i = 0; i < blocks.size(); i++) {
      Instruction last = blocks.get(i).last();
      if (last == null || !last.isTerminator()) {
        return new Fault(
            function,
            last,
            "the block " + blocks.get(i).reference() + " does not end with a terminator");
      }
    }
    for (int i = 0; i < blocks.size(); i++) {
      Fault fault = firstFault(blocks.get(i));
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  private @Nullable Fault firstFault(Block block) {
    boolean reachable = dominators.contains(block);
    for (Instruction at = block.first(); at != null; at = at.next()) {
      String reason = placeFault(at);
      for (int i = 0; reason == null && i < at.operandCount(); i++) {
        reason = operandFault(at, i, reachable);
      }
      reason = reason != null ? reason : TypeRules.fault(at);
      if (reason != null) {
        return new Fault(function, at, reason);
      }
    }
    return null;
  }

  private @Nullable String placeFault(Instruction instruction) {
    if (instruction.next() != null && instruction.opcode().isTerminator()) {
      return "a terminator must end its block";
    }
    if (!(instruction instanceof Phi) && !instruction.opcode().isExceptionPad()) {
      return null;
    }
    if (instruction.previous() != null && !(instruction.previous() instanceof Phi)) {
      return "only phis may come before a " + instruction.opcode().keyword() + " in its block";
    }
    if (instruction instanceof Phi phi) {
      return phiFault(phi);
    }
    return function.personality() == null
        ? "a function with a " + instruction.opcode().keyword() + " needs a personality"
        : null;
  }

  private @Nullable String phiFault(Phi phi) {
    Block block = phi.block();
    int edges = predecessors.count(block);
    for (int i = 0; i < edges; i++) {
      int from = predecessors.get(block, i).index();
      unmatchedEdges[from]++;
      incoming[from] = null;
    }
    for (int i = 0; i < phi.incomingCount(); i++) {
      Block from = phi.incomingBlock(i);
      if (!isHere(from) || unmatchedEdges[from.index()]-- == 0) {
        return "this phi has more entries for "
            + from.reference()
            + " than there are edges from there";
      }
      if (incoming[from.index()] != null
          && incoming[from.index()] != phi.incomingValue(i)
          && !mayFoldToOne(phi.incomingValue(i))) {
        return "this phi has different values for " + from.reference();
      }
      incoming[from.index()] = phi.incomingValue(i);
    }
    for (int i = 0; i < edges; i++) {
      if (unmatchedEdges[predecessors.get(block, i).index()] != 0) {
        return "this phi lacks an entry for the edge from "
            + predecessors.get(block, i).reference();
      }
    }
    return null;
  }

  /** LLVM folds constants as it reads, so two spellings may be one value. */
  private static boolean mayFoldToOne(Value value) {
    return value instanceof ConstantExpression
        || (value instanceof Constant && value.type().isVector());
  }

  private boolean isHere(Block block) {
    return block.isPlaced() && block.function() == function;
  }

  private @Nullable String operandFault(Instruction user, int index, boolean reachable) {
    Value operand = user.operand(index);
    if (operand instanceof Instruction definition) {
      if (definition.enclosingFunction() != function) {
        return "operand " + index + " is not an instruction of this function";
      }
      return !reachable || isAvailable(definition, user, index)
          ? null
          : definition.reference() + " is not defined on every path to this use";
    }
    if (operand instanceof Block target) {
      return !isHere(target)
          ? "operand " + index + " is not a block of this function"
          : user.isTerminator() ? edgeFault(user, index, target) : null;
    }
    if (operand instanceof Argument argument && argument.function() != function) {
      return "operand " + index + " is an argument of " + argument.function();
    }
    return operand instanceof GlobalValue global && !global.isPlaced()
        ? global + " is not in the module"
        : null;
  }

  private boolean isAvailable(Instruction definition, Instruction user, int index) {
    Block from = definition.block();
    Block at = user instanceof Phi phi ? phi.incomingBlock(index) : user.block();
    if (definition.opcode() == Opcode.INVOKE) {
      Block normal = definition.successors().get(0);
      return (user instanceof Phi && at == from && user.block() == normal)
          || !dominators.contains(at)
          || edgeDominates(from, normal, at);
    }
    if (at == from) {
      return user instanceof Phi || definition.index() < user.index();
    }
    return dominators.dominates(from, at) || !dominators.contains(at);
  }

  private boolean edgeDominates(Block from, Block to, Block block) {
    for (int i = 0; i < predecessors.count(to); i++) {
      Block other = predecessors.get(to, i);
      if (other != from && dominators.contains(other) && !dominators.dominates(to, other)) {
        return false;
      }
    }
    return dominators.dominates(to, block);
  }

  private static @Nullable String edgeFault(Instruction terminator, int index, Block target) {
    if (target.isEntry()) {
      return "nothing may branch to the entry block";
    }
    Opcode opcode = terminator.opcode();
    boolean unwinds =
        opcode == Opcode.CATCHSWITCH
            || opcode == Opcode.CLEANUPRET
            || (opcode == Opcode.INVOKE && index == terminator.operandCount() - 2);
    if (opcode == Opcode.UNKNOWN || unwinds == target.isExceptionPad()) {
      return null;
    }
    return target.reference()
        + (unwinds
            ? " must begin with an exception pad"
            : " is an exception pad, which only unwinding may reach");
  }
}
