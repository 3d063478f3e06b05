package org.philog.ir;

/** {@code atomicrmw} (pointer, value) or {@code cmpxchg} (pointer, expected, new value). */
public final class Atomic extends MemoryAccess {
  private final String operation;

  public Atomic(Opcode opcode, String operation, Type type, Value... operands) {
    super(opcode, type, operands);
    this.operation = operation;
  }

  /** Of an atomicrmw, such as {@code xchg}; empty for a cmpxchg. */
  public String operation() {
    return operation;
  }

  @Override
  public Value pointer() {
    return operands[0];
  }

  /** What is stored, or combined with what is there. */
  public Value value() {
    return operands[operands.length - 1];
  }

  @Override
  public Type accessedType() {
    return value().type;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return copyAccessTo(new Atomic(opcode(), operation, type, copied));
  }
}
