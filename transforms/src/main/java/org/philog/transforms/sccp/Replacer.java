package org.philog.transforms.sccp;

import java.util.HashSet;
import java.util.Set;
import org.philog.ir.Argument;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Constant;
import org.philog.ir.Effects;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Store;
import org.philog.ir.Value;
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
    if (mustBeReturned(value)) {
      return;
    }
    if (value.hasUses()) {
      if (value instanceof Argument argument && constant.mentionsGlobal()) {
        admitGlobalMemory(argument.function());
      }
      if (constant instanceof Function function && function.linkage().isLocal()) {
        named.add(function);
      }
      value.replaceAllUsesWith(constant);
      context.count("values replaced", 1);
    }
    if (value instanceof Instruction instruction && Effects.isRemovable(instruction)) {
      instruction.replaceWith(constant);
      context.count("instructions removed", 1);
    }
  }

  /** Makes one operand the number that a condition has shown it to be there. */
  void pin(Instruction instruction, int index, long number) {
    Value operand = instruction.operand(index);
    if (mustBeReturned(operand)) {
      return;
    }
    if (operand.type() instanceof IntType type) {
      instruction.setOperand(index, IntConstant.of(type, number));
    } else if (number == 0) {
      instruction.setOperand(index, Constant.zero(operand.type()));
    }
    context.count("operands replaced", 1);
  }

  /** Replaces an instruction without effects by one of its operands. */
  void bypass(Instruction instruction, int index) {
    if (instruction.isPlaced() && !mustBeReturned(instruction)) {
      instruction.replaceWith(instruction.operand(index));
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

  /** A {@code ret} must return the very result of a {@code musttail} call, perhaps cast. */
  private static boolean mustBeReturned(Value value) {
    Value source = value instanceof Cast cast ? cast.source() : value;
    return source instanceof Call call && call.has(Flag.MUSTTAIL);
  }

  /** What the function reached through an argument, it will now reach by name. */
  private static void admitGlobalMemory(Function function) {
    if (limitsToArguments(function.attributes())) {
      function.setAttributes(withoutMemoryLimits(function.attributes()));
    }
    for (Instruction user : function.users()) {
      if (user instanceof Call call && limitsToArguments(call.attributes())) {
        call.setAttributes(withoutMemoryLimits(call.attributes()));
      }
    }
  }

  private static boolean limitsToArguments(AttributeSet attributes) {
    String memory = attributes.argument("memory");
    return (memory != null && memory.contains("argmem"))
        || attributes.has("argmemonly")
        || attributes.has("inaccessiblemem_or_argmemonly");
  }

  private static AttributeSet withoutMemoryLimits(AttributeSet attributes) {
    return attributes.without("memory", "argmemonly", "inaccessiblemem_or_argmemonly");
  }
}
