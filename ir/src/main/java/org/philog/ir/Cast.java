package org.philog.ir;

/** A conversion, from {@code trunc} to {@code addrspacecast}. */
public final class Cast extends Instruction {
  public Cast(Opcode opcode, Value source, Type type) {
    super(opcode, type, new Value[] {source});
  }

  public Value source() {
    return operands[0];
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Cast(opcode(), copied[0], type);
  }
}
