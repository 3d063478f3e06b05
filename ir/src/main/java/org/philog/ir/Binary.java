package org.philog.ir;

/** An arithmetic or bitwise instruction with two operands. */
public final class Binary extends Instruction {
  public Binary(Opcode opcode, Value left, Value right) {
    super(opcode, left.type, new Value[] {left, right});
  }

  public Value left() {
    return operands[0];
  }

  public Value right() {
    return operands[1];
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Binary(opcode(), copied[0], copied[1]);
  }
}
