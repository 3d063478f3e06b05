package org.philog.ir;

/** {@code select}. */
public final class Select extends Instruction {
  public Select(Value condition, Value ifTrue, Value ifFalse) {
    super(Opcode.SELECT, ifTrue.type, new Value[] {condition, ifTrue, ifFalse});
  }

  public Value condition() {
    return operands[0];
  }

  public Value ifTrue() {
    return operands[1];
  }

  public Value ifFalse() {
    return operands[2];
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Select(copied[0], copied[1], copied[2]);
  }
}
