package org.philog.ir;

import java.util.List;

/** An instruction of a later LLVM, kept as its text with the values that it mentions. */
public final class UnknownInstruction extends Instruction {
  private final List<String> fragments;

  /** Operand n is written between fragments n and n + 1. */
  public UnknownInstruction(Type type, List<String> fragments, Value... operands) {
    super(Opcode.UNKNOWN, type, operands);
    this.fragments = List.copyOf(fragments);
  }

  public List<String> fragments() {
    return fragments;
  }

  /** For readers: the result's type is learnt from its first use. */
  public void setType(Type learnt) {
    type = learnt;
  }

  @Override
  public boolean isTerminator() {
    for (Value operand : operands) {
      if (operand instanceof Block) {
        return true;
      }
    }
    return false;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new UnknownInstruction(type, fragments, copied);
  }
}
