package org.philog.transforms.sccp;

import java.util.HashSet;
import java.util.Set;
import org.philog.ir.Argument;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.Effects;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Store;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.edit.Promises;
import org.philog.ir.edit.Substitution;
import org.philog.transforms.PassContext;

/** Puts values in the place of those that they are known to equal. */
final class Replacer {
  private final PassContext context;
  private final Set<Function> named = new HashSet<>();

  Replacer(PassContext context) {
    this.context = context;
  }

  /** Gives an argument's or instruction's uses to a constant, and erases what has no effect. */
  void replace(Value value, Constant constant) {
    if (value.hasUses()) {
      if (!Substitution.replaceUses(value, constant)) {
        return;
      }
      if (value instanceof Argument argument && constant.mentionsGlobal()) {
        Promises.admitGlobalMemory(argument.function());
      }
      if (constant instanceof Function function && function.linkage().isLocal()) {
        named.add(function);
      }
      context.count("values replaced", 1);
    }
    if (value instanceof Instruction instruction && Effects.isRemovable(instruction)) {
      bypass(instruction, constant);
    }
  }

  /** Makes one operand the number that a condition has shown it to be there. */
  void pin(Instruction instruction, int index, long number) {
    Type type = instruction.operand(index).type();
    // A pointer that equals null may still be based on an object, which only a comparison ignores.
    if (type.isInteger() || (number == 0 && instruction instanceof Compare)) {
      Constant constant =
          type instanceof IntType integer ? IntConstant.of(integer, number) : Constant.zero(type);
      boolean replaced = Substitution.setOperand(instruction, index, constant);
      context.count("operands replaced", replaced ? 1 : 0);
    }
  }

  /** Replaces an instruction without effects. */
  void bypass(Instruction instruction, Value replacement) {
    if (instruction.isPlaced() && Substitution.replace(instruction, replacement)) {
      context.count("instructions removed", 1);
    }
  }

  /** Erases the stores to a variable that they never change. An atomic one may order others. */
  void removeStores(GlobalVariable variable) {
    for (Instruction user : variable.users()) {
      if (user instanceof Store store && store.isSimple()) {
        store.erase();
        context.count("instructions removed", 1);
      }
    }
  }

  /** Whether a function that was called through a pointer is now only called by name. */
  boolean madeCallersKnown() {
    for (Function function : named) {
      if (function.hasUses() && !function.isAddressTaken()) {
        return true;
      }
    }
    return false;
  }
}
