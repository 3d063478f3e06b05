package org.philog.transforms.sccp;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Phi;
import org.philog.ir.Return;
import org.philog.ir.Select;
import org.philog.ir.Store;
import org.philog.ir.Value;
import org.philog.ir.edit.DeadCode;
import org.philog.ir.edit.Edges;
import org.philog.ir.fold.ConstantFolder;
import org.philog.transforms.PassContext;

/**
 * Folds instructions whose operands are constants, function by function, and removes the blocks
 * that nothing reaches. This covers what the rules leave: floats, wide integers, vectors and
 * intrinsics.
 *
 * <p>An instruction that folds to poison is left, since it is most likely its author's mistake.
 */
final class LocalFolding {
  /** Each sweep may fold branches, which makes more phis constant. The next round does the rest. */
  private static final int MAX_SWEEPS = 16;

  private final PassContext context;
  private final Replacer replacer;
  private final Deque<Instruction> pending = new ArrayDeque<>();
  private boolean foldedBranch;
  private boolean hasNews;

  LocalFolding(PassContext context, Replacer replacer) {
    this.context = context;
    this.replacer = replacer;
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
        if (at instanceof Phi || (at.operandCount() > 0 && at.operand(0) instanceof Constant)) {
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
  }

  private void visit(Instruction instruction) {
    if (instruction.isTerminator()) {
      Block target = Branches.chosenBy(instruction);
      if (target != null) {
        context.count("edges removed", instruction.successors().size() - 1);
        Edges.keepOnly(instruction.block(), target);
        foldedBranch = true;
        hasNews = true;
      }
      return;
    }
    Value result = fold(instruction);
    if (result == null || result == instruction || result.isUndefOrPoison()) {
      return;
    }
    for (Instruction user : instruction.users()) {
      pending.add(user);
      hasNews |= isNews(user);
    }
    instruction.replaceWith(result);
    context.count("instructions removed", 1);
  }

  private static boolean isNews(Instruction user) {
    return user instanceof Return
        || (user instanceof Store store && store.pointer() instanceof GlobalVariable)
        || (user instanceof Call call
            && call.callee() instanceof Function callee
            && callee.linkage().isLocal());
  }

  private static @Nullable Value fold(Instruction instruction) {
    if (instruction instanceof Phi phi) {
      return onlyConstant(phi);
    }
    if (instruction instanceof Select select && select.condition() instanceof IntConstant chosen) {
      return chosen.isZero() ? select.ifFalse() : select.ifTrue();
    }
    return ConstantFolder.fold(instruction);
  }

  /** Undef may be chosen to be the constant that all other inputs are. */
  private static @Nullable Constant onlyConstant(Phi phi) {
    Constant only = null;
    for (int i = 0; i < phi.incomingCount(); i++) {
      Value value = phi.incomingValue(i);
      if (value != phi && value != only && !value.isUndefOrPoison()) {
        if (only != null || !(value instanceof Constant constant)) {
          return null;
        }
        only = constant;
      }
    }
    return only;
  }
}
