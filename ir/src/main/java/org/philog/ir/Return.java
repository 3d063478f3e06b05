package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** {@code ret}. */
public final class Return extends Instruction {
  public Return(Types types, @Nullable Value value) {
    super(Opcode.RET, types.voidType(), value == null ? NO_OPERANDS : new Value[] {value});
  }

  /** Null for {@code ret void}. */
  public @Nullable Value value() {
    return operands.length == 0 ? null : operands[0];
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Return(type.table, copied.length == 0 ? null : copied[0]);
  }
}
