package org.philog.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code #dbg_value(i32 %x, !variable, !DIExpression(), !location)} and its like, which precede an
 * instruction from LLVM 19 on. Earlier versions call {@code llvm.dbg.value} instead.
 *
 * @param kind {@code value}, {@code declare}, {@code declare_value}, {@code assign} or {@code
 *     label}
 */
public record DebugRecord(String kind, List<Metadata> arguments) {
  /** The records before an instruction or, to be read only, the one that its call stands for. */
  public static List<DebugRecord> at(Instruction instruction) {
    if (!(instruction instanceof Call call) || !call.isIntrinsic("llvm.dbg")) {
      return instruction.debugRecords();
    }
    List<Metadata> arguments = new ArrayList<>();
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i) instanceof MetadataOperand operand) {
        arguments.add(operand.metadata());
      }
    }
    String name = call.intrinsicName();
    return arguments.isEmpty()
        ? List.of()
        : List.of(new DebugRecord(name.substring(name.lastIndexOf('.') + 1), arguments));
  }

  /** The value or address described; null for a label, a list of values or none. */
  public @Nullable Value value() {
    return arguments.get(0) instanceof ValueMetadata wrapped ? wrapped.value() : null;
  }

  /** The DILocalVariable; null for a label. */
  public @Nullable MetadataNode variable() {
    return arguments.size() > 2 && arguments.get(1) instanceof MetadataNode node ? node : null;
  }

  /** A record that says the same, and can be put elsewhere. */
  public DebugRecord copy() {
    List<Metadata> copies = new ArrayList<>();
    for (Metadata argument : arguments) {
      copies.add(ValueMetadata.copyOf(argument));
    }
    return new DebugRecord(kind, copies);
  }
}
