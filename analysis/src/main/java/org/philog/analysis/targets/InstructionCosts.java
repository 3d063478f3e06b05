package org.philog.analysis.targets;

import java.util.Objects;
import java.util.Set;
import org.philog.ir.AggregateConstant;
import org.philog.ir.Alloca;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Select;
import org.philog.ir.Store;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** Finds, for an instruction, the row of the cost table that speaks of it. */
final class InstructionCosts {
  private final Target target;
  private final CostTable table;
  private final Set<String> freeIntrinsics;

  InstructionCosts(Target target, CostTable table, Set<String> freeIntrinsics) {
    this.target = target;
    this.table = table;
    this.freeIntrinsics = freeIntrinsics;
  }

  Cost of(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode.isBinary() || opcode == Opcode.FNEG || opcode == Opcode.LOAD) {
      return lookUp(instruction, instruction.type());
    }
    if (instruction instanceof Compare || instruction instanceof Store) {
      return lookUp(instruction, instruction.operand(0).type());
    }
    if (instruction instanceof Cast cast) {
      return ofCast(opcode, Forms.of(cast), cast.source().type(), cast.type());
    }
    if (instruction instanceof Select select) {
      Opcode logical = logicalOperation(select);
      return target.operationCost(logical, select.type());
    }
    if (instruction instanceof GetElementPtr address && isFolded(address)) {
      return Cost.FREE;
    }
    if (instruction instanceof Call call) {
      return ofCall(call);
    }
    if (instruction.operandCount() > 1
        && instruction.operand(0).type() instanceof VectorType vector) {
      if (opcode == Opcode.SHUFFLEVECTOR) {
        return ofShuffle(instruction, vector);
      }
      if (opcode == Opcode.EXTRACTELEMENT || opcode == Opcode.INSERTELEMENT) {
        return ofElement(instruction, vector);
      }
    }
    boolean variable =
        instruction instanceof Alloca slot
            && !(slot.count() instanceof IntConstant && slot.block().isEntry());
    return table.once(opcode.keyword(), variable ? "variable" : "", Shape.of(instruction.type()));
  }

  private Cost lookUp(Instruction instruction, Type type) {
    return table.of(instruction.opcode().keyword(), Forms.of(instruction), Shape.of(type));
  }

  /** {@code select c, true, x} is an or, and {@code select c, x, false} an and. */
  private static Opcode logicalOperation(Select select) {
    if (select.type().isInteger(1)) {
      if (select.ifTrue() instanceof IntConstant constant && constant.isOne()) {
        return Opcode.OR;
      }
      if (select.ifFalse() instanceof IntConstant constant && constant.isZero()) {
        return Opcode.AND;
      }
    }
    return Opcode.SELECT;
  }

  Cost ofCast(Opcode opcode, String form, Type from, Type to) {
    Shape source = Shape.of(from);
    Shape result = Shape.of(to);
    boolean keepsBits =
        opcode == Opcode.BITCAST
            ? (source.isVector() && result.isVector()) || source.name().equals(result.name())
            : source.kind() == 'p' || result.kind() == 'p';
    if (keepsBits && (opcode == Opcode.BITCAST || !table.has(opcode.keyword()))) {
      return Cost.FREE;
    }
    if (opcode == Opcode.TRUNC && !table.has("trunc") && target.isTruncationFree(from, to)) {
      return Cost.FREE;
    }
    return table.ofCast(opcode.keyword(), form, source, result);
  }

  /** Whether the access that uses the address can compute it for nothing. */
  private boolean isFolded(GetElementPtr address) {
    AddressMode mode = AddressMode.of(address);
    if (mode == null) {
      return false;
    }
    DataLayout layout = address.module().dataLayout();
    // Most addresses are legal at any size, which spares a look at their users.
    return target.isLegalAddress(mode, 0)
        || target.isLegalAddress(mode, Math.max(0, layout.storeSize(accessedType(address))));
  }

  private static Type accessedType(GetElementPtr address) {
    if (address.hasOneUse() && address.users().get(0) instanceof MemoryAccess access) {
      return access.accessedType();
    }
    Type type = address.sourceType();
    for (int i = 2; i < address.operandCount(); i++) {
      long field = type instanceof StructType ? GetElementPtr.fieldNumber(address.operand(i)) : 0;
      type = Objects.requireNonNullElse(type.member(field), type);
    }
    return type;
  }

  private Cost ofCall(Call call) {
    Function callee = call.calledFunction();
    if (callee == null) {
      return target.callCost(call.argumentCount());
    }
    if (target.isLoweredToCall(callee)) {
      return target.callCost(callee.functionType().parameters().size());
    }
    if (!callee.isIntrinsic()) {
      return Cost.BASIC;
    }
    boolean typedByResult = call.argumentCount() == 0 || callee.name().startsWith("llvm.masked.");
    Type type = typedByResult ? call.type() : call.argument(0).type();
    if (type.isVoid() && call.argumentCount() > 0) {
      type = call.argument(0).type();
    }
    for (Value argument : call.arguments()) {
      if (callee.name().startsWith("llvm.vector.reduce.") && argument.type().isVector()) {
        type = argument.type();
      }
    }
    return ofIntrinsic(callee.name(), Forms.of(call), type);
  }

  /** {@code name} may end in type suffixes. */
  Cost ofIntrinsic(String name, String form, Type type) {
    Shape shape = Shape.of(type);
    String known = name;
    while (!table.has(known) && known.lastIndexOf('.') > "llvm".length()) {
      known = known.substring(0, known.lastIndexOf('.'));
    }
    boolean reduction = name.startsWith("llvm.vector.reduce.");
    if (table.has(known)) {
      return table.of(known, form, shape);
    }
    if (name.startsWith("llvm.masked.") || reduction) {
      // Without support, each lane is taken out and dealt with alone, under a branch if masked.
      return Cost.of((reduction ? 2L : 4L) * Math.max(1, shape.lanes()));
    }
    return listedPrefix(name, freeIntrinsics).isEmpty() ? Cost.BASIC : Cost.FREE;
  }

  /** The longest part of a dotted name that is in the list; empty if there is none. */
  static String listedPrefix(String name, Set<String> list) {
    String prefix = name;
    while (!prefix.isEmpty() && !list.contains(prefix)) {
      prefix = prefix.substring(0, Math.max(0, prefix.lastIndexOf('.')));
    }
    return prefix;
  }

  private Cost ofElement(Instruction instruction, VectorType vector) {
    Value index = instruction.operand(instruction.operandCount() - 1);
    long lane = index instanceof IntConstant constant ? constant.longValue() : -1;
    // Only the first lane of a fresh vector shares its register with the scalar.
    boolean merges =
        instruction.opcode() == Opcode.INSERTELEMENT && !instruction.operand(0).isUndefOrPoison();
    return target.elementCost(instruction.opcode(), vector, lane == 0 && merges ? 1 : lane);
  }

  private Cost ofShuffle(Instruction shuffle, VectorType source) {
    if (!(shuffle.type() instanceof VectorType result)
        || !(shuffle.operand(2) instanceof Constant indices)) {
      return Cost.BASIC;
    }
    if (indices.isZero() && result.length() > 1) {
      return target.shuffleCost(Shuffle.BROADCAST, source);
    }
    int[] mask = new int[indices instanceof AggregateConstant ? result.length() : 0];
    for (int i = 0; i < mask.length; i++) {
      mask[i] = indices.element(i) instanceof IntConstant lane ? (int) lane.longValue() : -1;
    }
    Shuffle kind = mask.length == 0 ? Shuffle.IDENTITY : Shuffle.of(mask, source.length());
    return target.shuffleCost(kind, result.length() > source.length() ? result : source);
  }
}
