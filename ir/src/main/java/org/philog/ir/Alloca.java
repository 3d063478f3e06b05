package org.philog.ir;

/** {@code alloca}. Its operand is the count, {@code i32 1} where none is written. */
public final class Alloca extends Instruction {
  private final Type allocatedType;
  private final long alignment;

  public Alloca(Type allocatedType, Value count, long alignment, int addressSpace) {
    super(
        Opcode.ALLOCA,
        allocatedType.table.pointer(allocatedType, addressSpace),
        new Value[] {count});
    this.allocatedType = allocatedType;
    this.alignment = alignment;
  }

  public Type allocatedType() {
    return allocatedType;
  }

  public Value count() {
    return operands[0];
  }

  /** Whether the count is the constant 1. */
  public boolean isSingle() {
    return count() instanceof IntConstant constant && constant.isOne();
  }

  /** In bytes; 0 where none is written. */
  public long alignment() {
    return alignment;
  }

  public int addressSpace() {
    return ((PointerType) type).addressSpace();
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Alloca(allocatedType, copied[0], alignment, addressSpace());
  }
}
