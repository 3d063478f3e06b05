package org.philog.transforms.sccp;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Value;
import org.philog.ir.edit.Edges;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;

/**
 * Applies what the constant lattice derives, then folds what the rules do not compute.
 *
 * <pre>
 *   %low = and i32 %x, 15                      %low = and i32 %x, 15
 *   %byte = and i32 %low, 255            =>    br label %small
 *   %fits = icmp ult i32 %byte, 16
 *   br i1 %fits, label %small, label %large
 * </pre>
 *
 * <p>Each fact holds of every run unless the value is poison, which any value may stand for. So all
 * of a round's changes are legal together. No value that remains changes, so flags, attributes and
 * metadata stay true. Whatever has an effect stays, though its result may be replaced.
 */
public final class Sccp implements Pass {
  private static final List<String> NEEDS =
      List.of(
          "constant_value",
          "pinned_operand",
          "redundant",
          "barred_edge",
          "never_called",
          "unchanging_variable");

  @Override
  public List<String> needs() {
    return NEEDS;
  }

  /** Each further round carries what Java has folded through one more layer of calls. */
  @Override
  public int maxRounds() {
    return 6;
  }

  @Override
  public boolean round(PassContext context) {
    Analysis analysis = context.analysis();
    analysis.derive(NEEDS);
    Facts facts = analysis.library();
    Table constants = facts.relation("constant_value");
    Table pinned = facts.relation("pinned_operand");
    Table redundant = facts.relation("redundant");
    Table barred = facts.relation("barred_edge");
    Table neverCalled = facts.relation("never_called");
    Table unchanging = facts.relation("unchanging_variable");

    Replacer replacer = new Replacer(context);
    LocalFolding folding = new LocalFolding(context);
    for (Row row : pinned) {
      replacer.pin(row.instruction(0), (int) row.number(1), row.number(2));
    }
    for (Row row : constants) {
      replacer.replace(row.value(0), row.constant(1));
    }
    for (Row row : redundant) {
      Instruction instruction = row.instruction(0);
      replacer.bypass(instruction, instruction.operand((int) row.number(1)));
    }
    for (Row row : unchanging) {
      replacer.removeStores(row.as(GlobalVariable.class, 0));
    }
    context.count("edges removed", remove(barred));
    for (Row row : neverCalled) {
      context.count("functions emptied", empty(row.function(0)) ? 1 : 0);
    }
    for (Function function : context.module().definitions()) {
      folding.run(function);
    }
    return folding.hasNews() || replacer.madeCallersKnown();
  }

  private static int remove(Table edges) {
    Branches branches = new Branches();
    for (Map.Entry<Value, List<Row>> from : edges.groupBy(0).entrySet()) {
      Set<Block> barred = new HashSet<>();
      for (Row edge : from.getValue()) {
        barred.add(edge.block(1));
      }
      branches.bar((Block) from.getKey(), barred);
    }
    return branches.mendPhis();
  }

  private static boolean empty(Function function) {
    Instruction first = function.entry().firstNonPhi();
    if (first.opcode() == Opcode.UNREACHABLE) {
      return false;
    }
    Edges.makeUnreachable(first);
    return true;
  }
}
