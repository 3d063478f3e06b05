package org.philog.ir.text;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * Works out the result types that the text leaves unsaid, for instructions and expressions alike.
 */
final class ResultTypes {
  private ResultTypes() {}

  static Type of(
      Opcode opcode,
      Value[] operands,
      @Nullable Type sourceType,
      List<Integer> indices,
      int offset) {
    Type type =
        sourceType != null
            ? address(sourceType, operands, offset)
            : infer(opcode, operands, indices);
    if (type == null) {
      throw new SyntaxError(offset, "these operands do not suit " + opcode.keyword());
    }
    return type;
  }

  static Type address(Type sourceType, Value[] operands, int offset) {
    TypeParser.checkPointer(operands[0], sourceType, offset);
    Type type = GetElementPtr.resultType(sourceType, operands);
    if (type == null) {
      throw new SyntaxError(offset, "these indices do not fit " + sourceType);
    }
    return type;
  }

  private static @Nullable Type infer(Opcode opcode, Value[] operands, List<Integer> indices) {
    Type first = operands[0].type();
    int count = operands.length;
    return switch (opcode) {
      case FNEG, FREEZE -> count == 1 ? first : null;
      case ICMP, FCMP -> count == 2 ? first.withScalar(first.types().bool()) : null;
      case SELECT -> count == 3 ? operands[1].type() : null;
      case EXTRACTELEMENT -> count == 2 && first.isVector() ? first.scalar() : null;
      case INSERTELEMENT -> count == 3 && first.isVector() ? first : null;
      case SHUFFLEVECTOR ->
          count == 3 && first.isVector() && operands[2].type().isVector()
              ? operands[2].type().withScalar(first.scalar())
              : null;
      case EXTRACTVALUE ->
          count == 1 && !indices.isEmpty() ? AggregateAccess.memberType(first, indices) : null;
      case INSERTVALUE ->
          count == 2
                  && !indices.isEmpty()
                  && AggregateAccess.memberType(first, indices) == operands[1].type()
              ? first
              : null;
      default -> opcode.isBinary() && count == 2 && operands[1].type() == first ? first : null;
    };
  }
}
