package org.philog.proof.slice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.philog.ir.AggregateAccess;
import org.philog.ir.AggregateConstant;
import org.philog.ir.ArrayType;
import org.philog.ir.Binary;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.FloatConstant;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.PointerType;
import org.philog.ir.SplatConstant;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.VectorType;

/**
 * Writes types and operations as text that stands alone: without named structs or typed pointers.
 */
final class Spelling {
  private final Map<Type, String> types = new HashMap<>();

  String of(Type type) {
    String text = types.get(type);
    if (text == null) {
      text = spell(type);
      types.put(type, text);
    }
    return text;
  }

  private String spell(Type type) {
    if (type instanceof PointerType pointer) {
      return pointer.addressSpace() == 0 ? "ptr" : "ptr addrspace(" + pointer.addressSpace() + ")";
    } else if (type instanceof VectorType vector) {
      return (vector.isScalable() ? "<vscale x " : "<")
          + vector.length()
          + " x "
          + of(vector.element())
          + ">";
    } else if (type instanceof ArrayType array) {
      return "[" + Long.toUnsignedString(array.length()) + " x " + of(array.element()) + "]";
    } else if (type instanceof StructType struct) {
      String fields = "{" + listOf(struct.fields()) + "}";
      return struct.isPacked() ? "<" + fields + ">" : fields;
    }
    return type.toString();
  }

  private String listOf(List<Type> members) {
    StringJoiner list = new StringJoiner(", ");
    members.forEach(member -> list.add(of(member)));
    return list.toString();
  }

  /** Whether a constant's own text will do. Any other is an input. */
  static boolean standsAlone(Constant constant) {
    if (constant instanceof AggregateConstant || constant instanceof SplatConstant) {
      Type lane = constant.type().scalar();
      return (lane.isInteger() || lane.isFloat())
          && constant.operands().stream().allMatch(part -> standsAlone((Constant) part));
    }
    return constant instanceof IntConstant
        || constant instanceof FloatConstant
        || constant.isZero()
        || constant.isUndefOrPoison();
  }

  /** What follows the {@code =} of an instruction that {@link Selection#isModelled}. */
  String operation(Instruction instruction, List<String> operands) {
    StringBuilder text = new StringBuilder(instruction.opcode().keyword());
    Flag.append(text, instruction.flags() & (Flag.ATOMIC.mask() - 1));
    StringJoiner typed = new StringJoiner(", ");
    for (int n = 0; n < operands.size(); n++) {
      boolean isBare = n == 1 && (instruction instanceof Binary || instruction instanceof Compare);
      typed.add(
          isBare ? operands.get(n) : of(instruction.operand(n).type()) + " " + operands.get(n));
    }
    if (instruction instanceof Call call) {
      return text + " " + of(call.type()) + " " + call.callee().reference() + "(" + typed + ")";
    } else if (instruction instanceof Compare compare) {
      text.append(' ').append(compare.predicate().keyword());
    } else if (instruction instanceof GetElementPtr address) {
      text.append(' ').append(of(address.sourceType())).append(',');
    } else if (instruction instanceof AggregateAccess access) {
      access.indices().forEach(index -> typed.add(Integer.toUnsignedString(index)));
    }
    return text
        + " "
        + typed
        + (instruction instanceof Cast ? " to " + of(instruction.type()) : "");
  }

  String declaration(Call call) {
    return "declare "
        + of(call.type())
        + " "
        + call.callee().reference()
        + "("
        + listOf(call.functionType().parameters())
        + ")\n";
  }
}
