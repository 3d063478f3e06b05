package org.philog.analysis.constants;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;

/** {@code folds_to}: what the constant folder makes of each function's instructions. */
public final class FoldingProvider implements Provider {
  @Override
  public List<String> gives() {
    return List.of("folds_to");
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public List<String> perFunction() {
    return gives();
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    for (Function function : facts.functions()) {
      Map<Value, Constant> folded = new HashMap<>();
      for (Block block : function.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          Constant result = fold(at, folded);
          if (result != null && ConstantFolder.isWellDefined(result)) {
            out.put(at).putConstant(result).end();
            // A float may be only one of several results, and its users must hold for all.
            if (result.type().scalar().isInteger() || result.type().isPointer()) {
              folded.put(at, result);
            }
          }
        }
      }
    }
  }

  private static @Nullable Constant fold(Instruction instruction, Map<Value, Constant> folded) {
    List<Constant> operands = null;
    for (int n = 0; n < instruction.operandCount(); n++) {
      Value operand = instruction.operand(n);
      Constant known = operand instanceof Constant constant ? constant : folded.get(operand);
      if (known == null) {
        return null;
      }
      operands = operands == null ? new ArrayList<>() : operands;
      operands.add(known);
    }
    return operands == null ? null : ConstantFolder.fold(instruction, operands);
  }
}
