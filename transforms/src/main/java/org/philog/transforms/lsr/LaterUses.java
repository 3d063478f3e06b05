package org.philog.transforms.lsr;

import java.util.List;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.search.Formula;
import org.philog.analysis.lsr.search.Solution;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;
import org.philog.ir.Builder;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;
import org.philog.ir.edit.Edges;

/**
 * Rewrites the uses that come after a loop, outside it, where the variables still hold their last
 * values. It goes by the users that a value has now, as later loops may have added some.
 */
final class LaterUses {
  private final Solution solution;
  private final Loop loop;
  private final LoopForms forms;
  private final FormulaWriter writer;

  LaterUses(Solution solution, LoopForms forms, FormulaWriter writer) {
    this.solution = solution;
    this.forms = forms;
    this.writer = writer;
    loop = solution.problem().loop();
  }

  void rewrite() {
    // Where both would do, the incremented variable is the one that is still in its register.
    for (boolean incremented : new boolean[] {true, false}) {
      for (int i = 0; i < solution.uses().size(); i++) {
        Use use = solution.uses().get(i);
        if (use.kind() == Use.Kind.AFTER && use.isIncremented() == incremented) {
          rewrite(use, solution.formula(i));
        }
      }
    }
  }

  private void rewrite(Use use, Formula formula) {
    Value old = use.first().value();
    for (Instruction user : old.users()) {
      if (loop.contains(forms.flow().home(user)) || !user.operands().contains(old)) {
        continue;
      }
      if (user instanceof Phi phi) {
        rewritePhi(phi, use, formula);
      } else if (isServed(use, user.block())) {
        user.replaceOperand(old, writer.value(Builder.before(hoisted(user)), use, formula));
      }
    }
  }

  private boolean isServed(Use use, Block block) {
    Site site = forms.dominatingSite(block);
    return site != null && (!use.isIncremented() || loop.latches().get(0).dominates(site));
  }

  /** Out of the later loops around the user, as far as that stays after this one. */
  private Instruction hoisted(Instruction user) {
    Instruction position = user;
    Loop later = forms.flow().loopOf(user.block());
    for (; later != null && !later.contains(loop); later = later.parent()) {
      Site before = later.header().dominator();
      if (before == null || loop.contains(before) || before.block().isExceptionPad()) {
        break;
      }
      position = before.block().terminator();
    }
    return position;
  }

  private void rewritePhi(Phi phi, Use use, Formula formula) {
    Value old = use.first().value();
    for (int i = 0; i < phi.incomingCount(); i++) {
      Block from = phi.incomingBlock(i);
      if (!phi.incomingValue(i).equals(old) || !isServed(use, from)) {
        continue;
      }
      if (loop.contains(forms.flow().site(from))
          && !isBare(formula)
          && !phi.block().isExceptionPad()
          && Edges.canSplit(phi.block(), List.of(from))) {
        forms.splitEdge(from, phi.block());
        // Splitting may have reordered the entries.
        i = -1;
        continue;
      }
      Value value = writer.value(Builder.before(from.terminator()), use, formula);
      for (int same = i; same < phi.incomingCount(); same++) {
        if (phi.incomingBlock(same).equals(from)) {
          phi.setOperand(same, value);
        }
      }
    }
  }

  private static boolean isBare(Formula formula) {
    int registers = formula.registers().size();
    return registers == 0
        || (registers == 1
            && formula.offset() == 0
            && (formula.scale() == 0 || formula.scale() == 1));
  }
}
