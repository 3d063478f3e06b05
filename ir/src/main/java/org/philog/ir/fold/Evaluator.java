package org.philog.ir.fold;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Poison;
import org.philog.ir.Select;
import org.philog.ir.Switch;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.Value;

/**
 * Evaluates one instruction from what is known of its operands. Everything that propagates
 * constants in Java does so through this class, and differs only in what it knows. By itself it
 * knows the constants that are written, and takes every edge to be possible.
 *
 * <p>An instruction that breaks a promise such as {@code nsw} gets no result. Poison would be legal
 * there, but its author most likely counts on what the processor gives.
 */
public class Evaluator {
  /** The constant that a value is known to be, or null. */
  public @Nullable Constant valueOf(Value value) {
    return value instanceof Constant constant ? constant : null;
  }

  /** Whether control may pass from one block to its successor. */
  protected boolean mayPass(Block from, Block to) {
    return true;
  }

  /**
   * What may take an instruction's place: a constant, or the operand that a {@code select} picks.
   * Null if there is nothing. An instruction with such a result has no other effect.
   */
  public final @Nullable Value result(Instruction instruction) {
    if (!instruction.hasResult() || instruction.isTerminator()) {
      return null;
    }
    if (instruction instanceof Phi) {
      return onlyConstant(instruction, 0);
    }
    if (instruction instanceof Select select) {
      Constant condition = valueOf(select.condition());
      if (condition instanceof IntConstant chosen) {
        return chosen.isZero() ? select.ifFalse() : select.ifTrue();
      }
      if (condition == null) {
        return onlyConstant(select, 1);
      }
    }
    Constant folded = fold(instruction);
    if (folded == null) {
      return instruction instanceof Binary binary ? absorbing(binary) : null;
    }
    return folded.isUndefOrPoison() && Poison.hasFlags(instruction) ? null : folded;
  }

  /** The {@link #result}, if that is a known constant other than undef and poison. */
  public final @Nullable Constant constant(Instruction instruction) {
    Value result = result(instruction);
    Constant constant = result == null ? null : valueOf(result);
    return constant == null || constant.isUndefOrPoison() ? null : constant;
  }

  /** Where a terminator with a known condition goes; null for any other. */
  public final @Nullable Block successor(Instruction terminator) {
    Opcode opcode = terminator.opcode();
    boolean chooses = opcode == Opcode.BR || opcode == Opcode.SWITCH || opcode == Opcode.INDIRECTBR;
    Constant condition = chooses ? valueOf(terminator.operand(0)) : null;
    if (condition == null) {
      return null;
    }
    if (condition instanceof IntConstant number) {
      return terminator instanceof Branch branch
          ? (number.isZero() ? branch.ifFalse() : branch.ifTrue())
          : ((Switch) terminator).targetOf(number);
    }
    List<Block> targets = terminator.successors();
    if (condition.isUndefOrPoison()) {
      // That is undefined behaviour. Going on somewhere is the mildest form of it.
      return targets.isEmpty() ? null : targets.get(targets.size() - 1);
    }
    Block target = condition instanceof SymbolicConstant address ? address.block() : null;
    return target != null && targets.contains(target) ? target : null;
  }

  private @Nullable Constant fold(Instruction instruction) {
    List<Constant> operands = new ArrayList<>(instruction.operandCount());
    for (int i = 0; i < instruction.operandCount(); i++) {
      Constant operand = valueOf(instruction.operand(i));
      if (operand != null) {
        operands.add(operand);
      } else if (!(instruction.operand(i) instanceof MetadataOperand)) {
        return null;
      }
    }
    return ConstantFolder.fold(instruction, operands);
  }

  /**
   * The constant that the operands from {@code first} on are. Undef may be chosen to match it, so
   * long as no part of it is poison.
   */
  private @Nullable Constant onlyConstant(Instruction merge, int first) {
    Constant only = null;
    boolean hasUndefined = false;
    for (int i = first; i < merge.operandCount(); i++) {
      Value value = merge.operand(i);
      if (value == merge
          || (merge instanceof Phi phi && !mayPass(phi.incomingBlock(i), phi.block()))) {
        continue;
      }
      Constant constant = valueOf(value);
      if (constant != null && constant.isUndefOrPoison()) {
        hasUndefined = true;
      } else if (constant == null || (only != null && only != constant)) {
        return null;
      } else {
        only = constant;
      }
    }
    if (only == null) {
      return Constant.undef(merge.type());
    }
    return hasUndefined && !ConstantFolder.isWellDefined(only) ? null : only;
  }

  /** The operand that makes the other one irrelevant, such as the 0 of a product. */
  private @Nullable Constant absorbing(Binary binary) {
    for (int i = 0; i < 2; i++) {
      Constant operand = valueOf(binary.operand(i));
      boolean absorbs =
          switch (binary.opcode()) {
            case AND, MUL -> operand != null && operand.isZero();
            case OR -> operand instanceof IntConstant ones && ones.isAllOnes();
            default -> false;
          };
      if (absorbs) {
        return operand;
      }
    }
    return null;
  }
}
