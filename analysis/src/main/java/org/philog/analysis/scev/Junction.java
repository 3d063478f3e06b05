package org.philog.analysis.scev;

import org.jspecify.annotations.Nullable;
import org.philog.ir.Binary;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Select;
import org.philog.ir.Value;

/**
 * A condition that is the "and" or the "or" of two others.
 *
 * @param lazy written as a select, so the second may be poison where the first decides
 */
record Junction(Value first, Value second, boolean isAnd, boolean lazy) {
  static @Nullable Junction of(Value condition) {
    if (condition instanceof Binary binary
        && (binary.opcode() == Opcode.AND || binary.opcode() == Opcode.OR)) {
      return new Junction(binary.left(), binary.right(), binary.opcode() == Opcode.AND, false);
    }
    if (condition instanceof Select select) {
      if (select.ifFalse() instanceof IntConstant constant && constant.isZero()) {
        return new Junction(select.condition(), select.ifTrue(), true, true);
      }
      if (select.ifTrue() instanceof IntConstant constant && !constant.isZero()) {
        return new Junction(select.condition(), select.ifFalse(), false, true);
      }
    }
    return null;
  }

  /** The condition of which this one is the "not", if any. */
  static @Nullable Value negated(Value condition) {
    return condition instanceof Binary binary
            && binary.opcode() == Opcode.XOR
            && binary.right() instanceof IntConstant constant
            && !constant.isZero()
        ? binary.left()
        : null;
  }
}
