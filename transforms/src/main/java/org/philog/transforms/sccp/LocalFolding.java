package org.philog.transforms.sccp;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Return;
import org.philog.ir.Select;
import org.philog.ir.Store;
import org.philog.ir.Value;
import org.philog.ir.edit.DeadCode;
import org.philog.ir.fold.ConstantFolder;
import org.philog.transforms.PassContext;

/**
 * Folds instructions whose operands are constants, function by function, and removes the blocks
 * that nothing reaches. This covers what the rules leave: floats, wide integers, vectors and
 * intrinsics.
 *
 * <p>An instruction that breaks a promise such as {@code nsw} is left as it is. Poison would be
 * legal there, but its author most likely counts on what the processor gives.
 */
final class LocalFolding {
  /** Each sweep may fold branches, which makes more phis constant. The next round does the rest. */
  private static final int MAX_SWEEPS = 16;

  private final PassContext context;
  private final Deque<Instruction> pending = new ArrayDeque<>();
  private final Branches branches = new Branches();
  private boolean foldedBranch;
  private boolean hasNews;

  LocalFolding(PassContext context) {
    this.context = context;
  }

  /** Whether something was folded that the rules can carry further. */
  boolean hasNews() {
    return hasNews;
  }

  void run(Function function) {
    int sweeps = 0;
    do {
      context.count("blocks removed", DeadCode.removeUnreachableBlocks(function));
      foldedBranch = false;
      if (sweeps++ < MAX_SWEEPS) {
        sweep(function);
      }
    } while (foldedBranch);
  }

  private void sweep(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (mayFold(at)) {
          pending.add(at);
        }
      }
    }
    while (!pending.isEmpty()) {
      Instruction instruction = pending.remove();
      if (instruction.isPlaced()) {
        visit(instruction);
      }
    }
    context.count("edges removed", branches.mendPhis());
  }

  private void visit(Instruction instruction) {
    if (instruction.isTerminator()) {
      Block target = Branches.chosenBy(instruction);
      if (target != null) {
        branches.keepOnly(instruction, target);
        foldedBranch = true;
        hasNews = true;
      }
      return;
    }
    Value result = fold(instruction);
    if (result == null
        || (result.isUndefOrPoison() && (instruction.flags() & Flag.POISON_GENERATING) != 0)) {
      return;
    }
    for (Instruction user : instruction.users()) {
      pending.add(user);
      hasNews |= result instanceof Constant && !result.isUndefOrPoison() && passesOn(user);
    }
    instruction.replaceWith(result);
    context.count("instructions removed", 1);
  }

  private static boolean mayFold(Instruction instruction) {
    return instruction instanceof Phi
        || instruction instanceof Select
        || (instruction instanceof Binary binary && binary.right() instanceof Constant)
        || (instruction.operandCount() > 0 && instruction.operand(0) instanceof Constant);
  }

  /** Whether the rules follow a value from this user into other functions. */
  private static boolean passesOn(Instruction user) {
    if (user instanceof Return) {
      return user.function().hasExactDefinition() && user.function().hasUses();
    }
    Value receiver =
        user instanceof Store store
            ? store.pointer()
            : user instanceof Call call ? call.callee() : null;
    return receiver instanceof GlobalValue global && global.linkage().isLocal();
  }

  private static @Nullable Value fold(Instruction instruction) {
    if (instruction instanceof Phi) {
      return onlyConstant(instruction, 0);
    }
    if (instruction instanceof Select select) {
      if (select.condition() instanceof IntConstant chosen) {
        return chosen.isZero() ? select.ifFalse() : select.ifTrue();
      }
      if (!(select.condition() instanceof Constant)) {
        return onlyConstant(select, 1);
      }
    }
    Constant folded = ConstantFolder.fold(instruction);
    return folded == null && instruction instanceof Binary binary ? absorbing(binary) : folded;
  }

  /**
   * The constant that the operands from {@code first} on are. Undef may be chosen to match it, so
   * long as no part of it is poison.
   */
  private static @Nullable Constant onlyConstant(Instruction merge, int first) {
    Constant only = null;
    for (int i = first; i < merge.operandCount(); i++) {
      Value value = merge.operand(i);
      if (value != merge && value != only && !value.isUndefOrPoison()) {
        if (only != null
            || !(value instanceof Constant constant)
            || !ConstantFolder.isWellDefined(constant)) {
          return null;
        }
        only = constant;
      }
    }
    return only == null ? Constant.undef(merge.type()) : only;
  }

  /** The operand that makes the other one irrelevant, such as the 0 of a product. */
  private static @Nullable Value absorbing(Binary binary) {
    Opcode opcode = binary.opcode();
    for (int i = 0; i < 2; i++) {
      if (binary.operand(i) instanceof Constant constant
          && ((opcode == Opcode.AND || opcode == Opcode.MUL)
              ? constant.isZero()
              : (opcode == Opcode.OR
                  && constant instanceof IntConstant ones
                  && ones.isAllOnes()))) {
        return constant;
      }
    }
    return null;
  }
}
