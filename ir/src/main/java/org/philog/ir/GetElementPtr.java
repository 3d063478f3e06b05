package org.philog.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code getelementptr}. The operands are the pointer and then the indices. */
public final class GetElementPtr extends Instruction {
  private final Type sourceType;

  /** Takes over the array. {@code type} is the {@link #resultType}. */
  public GetElementPtr(Type type, Type sourceType, Value... operands) {
    super(Opcode.GETELEMENTPTR, type, operands);
    this.sourceType = sourceType;
  }

  public Type sourceType() {
    return sourceType;
  }

  public Value pointer() {
    return operands[0];
  }

  public List<Value> indices() {
    return operands().subList(1, operands.length);
  }

  /**
   * The type of the address that these operands give; null if they do not fit {@code sourceType}.
   */
  public static @Nullable Type resultType(Type sourceType, Value... operands) {
    Type shape = operands[0].type;
    if (!(shape.scalar() instanceof PointerType base)) {
      return null;
    }
    Type reached = sourceType;
    for (int i = 1; i < operands.length; i++) {
      if (i > 1) {
        reached = reached.member(reached instanceof StructType ? fieldNumber(operands[i]) : 0);
      }
      if (reached == null || !operands[i].type.scalar().isInteger()) {
        return null;
      }
      shape = shape.isVector() ? shape : operands[i].type;
    }
    return shape.withScalar(
        base.pointee() == null ? base : base.table.pointer(reached, base.addressSpace()));
  }

  /** The field that an index into a struct picks; -1 if the index is not constant. */
  public static long fieldNumber(Value index) {
    Value scalar =
        index.type.isVector() && index instanceof Constant vector ? vector.element(0) : index;
    return scalar instanceof IntConstant constant ? constant.longValue() : -1;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new GetElementPtr(type, sourceType, copied);
  }
}
