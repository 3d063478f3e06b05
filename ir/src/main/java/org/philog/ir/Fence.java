package org.philog.ir;

/** {@code fence}. */
public final class Fence extends Instruction {
  private final String ordering;

  public Fence(Types types, String ordering) {
    super(Opcode.FENCE, types.voidType(), NO_OPERANDS);
    this.ordering = ordering;
  }

  /** The scope and ordering as written. */
  public String ordering() {
    return ordering;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Fence(type.table, ordering);
  }
}
