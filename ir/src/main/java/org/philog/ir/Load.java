package org.philog.ir;

/** {@code load}. */
public final class Load extends MemoryAccess {
  public Load(Type type, Value pointer) {
    super(Opcode.LOAD, type, new Value[] {pointer});
  }

  @Override
  public Value pointer() {
    return operands[0];
  }

  @Override
  public Type accessedType() {
    return type;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return copyAccessTo(new Load(type, copied[0]));
  }
}
