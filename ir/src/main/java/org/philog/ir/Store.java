package org.philog.ir;

/** {@code store}. The operands are the value and the pointer. */
public final class Store extends MemoryAccess {
  public Store(Value value, Value pointer) {
    super(Opcode.STORE, value.type.table.voidType(), new Value[] {value, pointer});
  }

  public Value value() {
    return operands[0];
  }

  @Override
  public Value pointer() {
    return operands[1];
  }

  @Override
  public Type accessedType() {
    return value().type;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return copyAccessTo(new Store(copied[0], copied[1]));
  }
}
