package org.philog.transforms.sccp;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Return;
import org.philog.ir.Select;
import org.philog.ir.Store;
import org.philog.ir.Value;
import org.philog.ir.edit.DeadCode;
import org.philog.ir.edit.Substitution;
import org.philog.ir.fold.Evaluator;
import org.philog.transforms.PassContext;

/**
 * Folds instructions whose operands are constants, function by function, and removes the blocks
 * that nothing reaches. This covers what the rules leave: floats, wide integers, vectors and
 * intrinsics.
 */
final class LocalFolding {
  /** Each sweep may fold branches, which makes more phis constant. The next round does the rest. */
  private static final int MAX_SWEEPS = 16;

  private final PassContext context;
  private final Deque<Instruction> pending = new ArrayDeque<>();
  private final Evaluator evaluator = new Evaluator();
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
      Block target = evaluator.successor(instruction);
      if (target != null) {
        branches.keepOnly(instruction, target);
        foldedBranch = true;
        hasNews = true;
      }
      return;
    }
    Value result = evaluator.result(instruction);
    if (result == null) {
      return;
    }
    List<Instruction> users = instruction.users();
    if (!Substitution.replace(instruction, result)) {
      return;
    }
    for (Instruction user : users) {
      pending.add(user);
      hasNews |= result instanceof Constant && !result.isUndefOrPoison() && passesOn(user);
    }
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
}
