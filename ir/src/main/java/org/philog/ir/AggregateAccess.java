package org.philog.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code extractvalue} (aggregate) or {@code insertvalue} (aggregate, element). */
public final class AggregateAccess extends Instruction {
  private final List<Integer> indices;

  public AggregateAccess(Opcode opcode, Type type, List<Integer> indices, Value... operands) {
    super(opcode, type, operands);
    this.indices = List.copyOf(indices);
  }

  public Value aggregate() {
    return operands[0];
  }

  /** Of an insertvalue. */
  public Value inserted() {
    return operands[1];
  }

  public List<Integer> indices() {
    return indices;
  }

  /** The type that the indices reach in an aggregate; null if they are out of bounds. */
  public static @Nullable Type memberType(Type aggregate, List<Integer> indices) {
    Type reached = aggregate;
    for (int index : indices) {
      if (reached == null
          || !reached.isAggregate()
          || (reached instanceof ArrayType array
              && Long.compareUnsigned(index, array.length()) >= 0)) {
        return null;
      }
      reached = reached.member(index);
    }
    return reached;
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new AggregateAccess(opcode(), type, indices, copied);
  }
}
