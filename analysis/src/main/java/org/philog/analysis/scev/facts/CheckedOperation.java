package org.philog.analysis.scev.facts;

import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Call;
import org.philog.ir.Opcode;
import org.philog.ir.Value;

/** A call of one of the intrinsics {@code llvm.sadd.with.overflow} to {@code llvm.umul...}. */
public record CheckedOperation(Opcode opcode, boolean signed, Value left, Value right) {
  /** The operation of which {@code value} extracts the result (0) or the overflow bit (1). */
  public static @Nullable CheckedOperation of(Value value, int field) {
    if (!(value instanceof AggregateAccess access)
        || access.opcode() != Opcode.EXTRACTVALUE
        || access.indices().get(0) != field
        || !(access.aggregate() instanceof Call call)
        || !call.intrinsicName().startsWith(".with.overflow.", "llvm.sadd".length())) {
      return null;
    }
    String name = call.intrinsicName().substring("llvm.".length());
    Opcode opcode =
        name.startsWith("add", 1)
            ? Opcode.ADD
            : name.startsWith("sub", 1) ? Opcode.SUB : Opcode.MUL;
    return new CheckedOperation(opcode, name.charAt(0) == 's', call.argument(0), call.argument(1));
  }
}
