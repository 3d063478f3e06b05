package org.philog.transforms.sccp;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Switch;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.edit.Edges;

/** Takes the edges that are never followed out of {@code br}, {@code switch} and their like. */
final class Branches {
  private Branches() {}

  /** Removes the edges of {@code barred_edge} rows that leave one block. */
  static void bar(Block block, List<Row> edges) {
    Set<Block> barred = new HashSet<>();
    for (Row edge : edges) {
      barred.add(edge.block(1));
    }
    Set<Block> open = new LinkedHashSet<>(block.successors());
    open.removeAll(barred);
    if (open.isEmpty()) {
      // The condition is never computed: it follows a call that does not return, say.
      Edges.makeUnreachable(block.terminator());
    } else if (open.size() == 1) {
      Edges.keepOnly(block, open.iterator().next());
    } else if (block.terminator() instanceof Switch choice) {
      bar(choice, barred);
    }
  }

  /** Where a terminator with a constant condition goes; null for any other. */
  static @Nullable Block chosenBy(Instruction terminator) {
    // A branch on undef is undefined behaviour. Going on somewhere is the mildest form of that.
    if (terminator.operand(0).isUndefOrPoison() && isChoice(terminator.opcode())) {
      List<Block> targets = terminator.successors();
      return targets.isEmpty() ? null : targets.get(targets.size() - 1);
    }
    if (terminator instanceof Branch branch && branch.isConditional()) {
      return branch.condition() instanceof IntConstant condition
          ? (condition.isZero() ? branch.ifFalse() : branch.ifTrue())
          : null;
    }
    if (terminator instanceof Switch choice) {
      return choice.condition() instanceof IntConstant value ? choice.targetOf(value) : null;
    }
    Block target =
        terminator.opcode() == Opcode.INDIRECTBR
                && terminator.operand(0) instanceof SymbolicConstant address
            ? address.block()
            : null;
    return target != null && terminator.successors().contains(target) ? target : null;
  }

  private static boolean isChoice(Opcode opcode) {
    return opcode == Opcode.BR || opcode == Opcode.SWITCH || opcode == Opcode.INDIRECTBR;
  }

  private static void bar(Switch choice, Set<Block> barred) {
    for (int i = choice.caseCount() - 1; i >= 0; i--) {
      if (barred.contains(choice.caseTarget(i))) {
        Edges.removeCase(choice, i);
      }
    }
    if (barred.contains(choice.defaultTarget())) {
      // The last case becomes the default, and its entries in the phis serve as before.
      int last = choice.caseCount() - 1;
      Edges.removePhiEntries(choice.block(), choice.defaultTarget());
      choice.setDefaultTarget(choice.caseTarget(last));
      choice.removeCase(last);
    }
  }
}
