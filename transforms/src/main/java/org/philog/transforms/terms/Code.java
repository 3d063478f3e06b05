package org.philog.transforms.terms;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Builder;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.MetadataNode;
import org.philog.ir.Value;
import org.philog.ir.edit.Substitution;

/**
 * A term as instructions that are in no block yet.
 *
 * @param instructions each after those that it uses; none where the term is a value or a constant
 */
public record Code(List<Instruction> instructions, Value result) {
  /** The values of the module that it uses, callees included. */
  public List<Value> inputs() {
    if (instructions.isEmpty()) {
      return List.of(result);
    }
    List<Value> inputs = new ArrayList<>();
    for (Instruction instruction : instructions) {
      for (Value operand : instruction.operands()) {
        if (!(operand instanceof Instruction part) || part.isPlaced()) {
          inputs.add(operand);
        }
      }
    }
    return inputs;
  }

  /**
   * This code, with each input as {@code current} maps it. The instructions themselves are changed.
   */
  public Code withInputs(UnaryOperator<Value> current) {
    for (Instruction instruction : instructions) {
      for (int n = 0; n < instruction.operandCount(); n++) {
        instruction.setOperand(n, current.apply(instruction.operand(n)));
      }
    }
    return instructions.isEmpty() ? new Code(instructions, current.apply(result)) : this;
  }

  /** Why this would not verify just before {@code place}; null if it would. */
  public @Nullable String faultBefore(Instruction place, DominatorTree dominators) {
    Function function = place.function();
    for (Value input : inputs()) {
      Function owner = input.enclosingFunction();
      if (owner != null && (owner != function || !dominators.isAvailableAt(input, place))) {
        return input.identifier() + " is not defined on every path to there";
      } else if (!Substitution.mayName(function, input)) {
        return "the linker may drop " + input.reference();
      }
    }
    for (Instruction instruction : instructions) {
      for (int n = 0; n < instruction.operandCount(); n++) {
        if (Substitution.isFixed(instruction, n)) {
          return "LLVM allows no new use of " + instruction.operand(n).identifier();
        }
      }
    }
    return instructions.isEmpty() ? null : Substitution.faultBefore(place);
  }

  /**
   * Puts the instructions before {@code place}, and adds the functions and strings that they need.
   */
  public void placeBefore(Instruction place, @Nullable MetadataNode location) {
    for (Value input : inputs()) {
      addIfNew(input);
    }
    Builder builder = Builder.before(place).located(location);
    for (Instruction instruction : instructions) {
      builder.add(instruction, "");
    }
  }

  private static void addIfNew(Value value) {
    if (value instanceof GlobalValue global && !global.isPlaced()) {
      global.module().add(global, global.name());
    }
  }
}
