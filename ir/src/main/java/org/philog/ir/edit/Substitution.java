package org.philog.ir.edit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.Use;
import org.philog.ir.Value;

/**
 * Puts a value in the place of an equal one, wherever the LangRef and the linker allow it. Some
 * operands must be written in one way, whatever else has their value.
 */
public final class Substitution {
  /** These intrinsics take the very {@code alloca} that they speak of. */
  private static final List<String> OF_SLOTS =
      List.of("llvm.lifetime", "llvm.localescape", "llvm.gcroot", "llvm.stackprotector");

  private Substitution() {}

  /** Whether an operand must stay as it is written. Not even a phi of it may take its place. */
  public static boolean isFixed(Instruction user, int index) {
    Value operand = user.operand(index);
    if (operand instanceof Alloca slot) {
      return slot.has(Flag.SWIFTERROR) || slot.has(Flag.INALLOCA) || speaksOfSlot(user);
    }
    if (operand instanceof Argument argument) {
      return argument.attributes().has("swifterror");
    }
    Value source = operand instanceof Cast cast ? cast.source() : operand;
    return operand.type() == operand.type().types().token()
        || (source instanceof Call call && hasBoundResult(call));
  }

  private static boolean speaksOfSlot(Instruction user) {
    for (int i = 0; user instanceof Call call && i < OF_SLOTS.size(); i++) {
      if (call.isIntrinsic(OF_SLOTS.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** The next {@code ret} must return the result, or a bundle hands it to a runtime. */
  private static boolean hasBoundResult(Call call) {
    return mustBeReturned(call) || call.hasBundle("clang.arc.attachedcall");
  }

  /** Whether this is a call that a {@code ret} must follow at once, or the cast between the two. */
  public static boolean leadsToReturn(Instruction instruction) {
    Value source = instruction instanceof Cast cast ? cast.source() : instruction;
    return source instanceof Call call && mustBeReturned(call);
  }

  /** Why no instruction may be put just before this one; null if no call forbids it. */
  public static @Nullable String faultBefore(Instruction place) {
    Instruction before = place.previous();
    return before != null && leadsToReturn(before)
        ? "nothing may come between a musttail call and its ret"
        : null;
  }

  private static boolean mustBeReturned(Call call) {
    return call.has(Flag.MUSTTAIL) || call.isIntrinsic("llvm.experimental.deoptimize");
  }

  /**
   * Whether a function's code may name all that is in a value. The linker may drop a comdat, and
   * with it the local symbols inside, so nothing outside the group may refer to those.
   */
  public static boolean mayName(Function function, Value value) {
    if (value instanceof GlobalValue global) {
      String group = global.linkage().isLocal() ? global.comdat() : null;
      return group == null || group.equals(function.comdat());
    }
    if (value instanceof Constant constant && constant.mentionsGlobal()) {
      for (Value part : constant.operands()) {
        if (!mayName(function, part)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Sets one operand, if that is allowed. Says whether it did. */
  public static boolean setOperand(Instruction user, int index, Value replacement) {
    if (!isAllowed(user, index, replacement)) {
      return false;
    }
    user.setOperand(index, replacement);
    return true;
  }

  /** Whether every use of an argument or instruction may take the replacement. */
  public static boolean mayReplace(Value value, Value replacement) {
    for (Use use : value.uses()) {
      if (use.user() instanceof Instruction user && !isAllowed(user, use.index(), replacement)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Gives all uses of an argument or instruction to the replacement or, if one of them must stay,
   * none. Says whether it did.
   */
  public static boolean replaceUses(Value value, Value replacement) {
    if (!mayReplace(value, replacement)) {
      return false;
    }
    value.replaceAllUsesWith(replacement);
    return true;
  }

  /** As {@link #replaceUses}, and then erases the instruction, which must have no effect. */
  public static boolean replace(Instruction instruction, Value replacement) {
    if (!replaceUses(instruction, replacement)) {
      return false;
    }
    instruction.erase();
    return true;
  }

  private static boolean isAllowed(Instruction user, int index, Value replacement) {
    // Only a call through a pointer can authenticate that pointer.
    boolean dropsSignature =
        replacement instanceof Constant
            && user instanceof Call call
            && index == call.operandCount() - 1
            && call.hasBundle("ptrauth");
    return !dropsSignature && !isFixed(user, index) && mayName(user.function(), replacement);
  }
}
