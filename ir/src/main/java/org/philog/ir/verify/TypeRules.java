package org.philog.ir.verify;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Alloca;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.FloatType;
import org.philog.ir.Function;
import org.philog.ir.FunctionType;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Return;
import org.philog.ir.SpecialType;
import org.philog.ir.StructType;
import org.philog.ir.Switch;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** What each instruction demands of its operands' types. */
final class TypeRules {
  private TypeRules() {}

  /** What is wrong with an instruction; null if nothing is. */
  static @Nullable String fault(Instruction instruction) {
    if (instruction instanceof MemoryAccess access) {
      return accessFault(access);
    } else if (instruction instanceof Call call) {
      return callFault(call);
    } else if (instruction instanceof Cast cast) {
      return isValidCast(cast.opcode(), cast.source().type(), cast.type())
          ? null
          : cast.opcode().keyword()
              + " cannot turn "
              + cast.source().type()
              + " into "
              + cast.type();
    } else if (instruction instanceof Return ret) {
      Type given = ret.operandCount() == 0 ? ret.type() : ret.operand(0).type();
      return given == ret.function().resultType()
          ? null
          : "this returns " + given + " from a function of " + ret.function().resultType();
    } else if (instruction instanceof Switch multiway) {
      return switchFault(multiway);
    }
    return operandsSuit(instruction) ? null : unsuited(instruction);
  }

  private static String unsuited(Instruction instruction) {
    List<String> types = new ArrayList<>();
    for (Value operand : instruction.operands()) {
      types.add(operand.type().toString());
    }
    return instruction.opcode().keyword()
        + " cannot take ("
        + String.join(", ", types)
        + ")"
        + (instruction.hasResult() ? " and give " + instruction.type() : "");
  }

  private static boolean operandsSuit(Instruction instruction) {
    Type type = instruction.type();
    Type first = instruction.operandCount() == 0 ? type : instruction.operand(0).type();
    Opcode opcode = instruction.opcode();
    return switch (opcode) {
      case GETELEMENTPTR -> addressSuits((GetElementPtr) instruction);
      case BR -> instruction.operandCount() == 1 || first.isInteger(1);
      case ICMP ->
          allAre(instruction, 1, first)
              && (first.scalar().isInteger() || first.scalar().isPointer())
              && sameShape(first, type);
      case FCMP ->
          allAre(instruction, 1, first) && first.scalar().isFloat() && sameShape(first, type);
      case PHI -> allAre(instruction, 0, type) && type != type.types().token();
      case SELECT ->
          allAre(instruction, 1, type)
              && first.scalar().isInteger(1)
              && (!first.isVector() || sameShape(first, type));
      case FREEZE -> first == type;
      case FNEG -> first == type && type.scalar().isFloat();
      case ALLOCA -> first.isInteger() && isSized(((Alloca) instruction).allocatedType());
      case INDIRECTBR -> first.isPointer();
      case EXTRACTELEMENT ->
          first.isVector() && first.scalar() == type && instruction.operand(1).type().isInteger();
      case INSERTELEMENT ->
          first == type
              && instruction.operand(1).type() == type.scalar()
              && instruction.operand(2).type().isInteger();
      case SHUFFLEVECTOR ->
          instruction.operand(1).type() == first
              && instruction.operand(2) instanceof Constant mask
              && mask.type().scalar().isInteger(32);
      case EXTRACTVALUE ->
          AggregateAccess.memberType(first, ((AggregateAccess) instruction).indices()) == type;
      case INSERTVALUE ->
          first == type
              && AggregateAccess.memberType(first, ((AggregateAccess) instruction).indices())
                  == instruction.operand(1).type();
      default ->
          !opcode.isBinary()
              || (allAre(instruction, 0, type)
                  && (opcode.isIntegerBinary()
                      ? type.scalar().isInteger()
                      : type.scalar().isFloat()));
    };
  }

  private static boolean allAre(Instruction instruction, int from, Type type) {
    for (int i = from; i < instruction.operandCount(); i++) {
      if (instruction.operand(i).type() != type) {
        return false;
      }
    }
    return true;
  }

  private static boolean sameShape(Type one, Type other) {
    if (one instanceof VectorType left && other instanceof VectorType right) {
      return left.length() == right.length() && left.isScalable() == right.isScalable();
    }
    return !one.isVector() && !other.isVector();
  }

  private static boolean isSized(Type type) {
    return !(type instanceof StructType struct && struct.isOpaque())
        && type != type.types().label()
        && type != type.types().metadata()
        && type != type.types().token();
  }

  private static boolean pointsTo(Value pointer, Type pointee) {
    return pointer.type().scalar() instanceof PointerType type
        && (type.pointee() == null || type.pointee() == pointee);
  }

  private static boolean addressSuits(GetElementPtr address) {
    Value[] operands = new Value[address.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = address.operand(i);
      if (operands[i].type().isVector() && !sameShape(operands[i].type(), address.type())) {
        return false;
      }
    }
    return pointsTo(operands[0], address.sourceType())
        && GetElementPtr.resultType(address.sourceType(), operands) == address.type();
  }

  private static @Nullable String accessFault(MemoryAccess access) {
    if (!access.pointer().type().isPointer()
        || !pointsTo(access.pointer(), access.accessedType())) {
      return "the address is a "
          + access.pointer().type()
          + ", not a pointer to "
          + access.accessedType();
    }
    if (!isSized(access.accessedType())) {
      return access.accessedType() + " has no size, so it cannot be in memory";
    }
    return access.opcode() != Opcode.CMPXCHG || allAre(access, 1, access.accessedType())
        ? null
        : unsuited(access);
  }

  private static @Nullable String switchFault(Switch multiway) {
    Set<Value> seen = new HashSet<>();
    for (int i = 0; i < multiway.caseCount(); i++) {
      Value value = multiway.operand(2 * i + 2);
      if (!(value instanceof IntConstant) || value.type() != multiway.condition().type()) {
        return "a case must be an integer constant of type " + multiway.condition().type();
      }
      if (!seen.add(value)) {
        return "the case " + value + " is there twice";
      }
    }
    return multiway.condition().type().isInteger() ? null : "a switch needs an integer";
  }

  private static @Nullable String callFault(Call call) {
    FunctionType type = call.functionType();
    int fixed = type.parameters().size();
    if (!pointsTo(call.callee(), type)) {
      return "the callee is a " + call.callee().type() + ", not a pointer to " + type;
    }
    if (call.argumentCount() < fixed || (call.argumentCount() > fixed && !type.isVariadic())) {
      return "the arguments do not fit " + type;
    }
    for (int i = 0; i < fixed; i++) {
      if (call.argument(i).type() != type.parameters().get(i)) {
        return "argument "
            + i
            + " is a "
            + call.argument(i).type()
            + ", not a "
            + type.parameters().get(i);
      }
    }
    if (call.callee() instanceof Function && call.hasBundle("ptrauth")) {
      return "a direct call cannot have a ptrauth bundle";
    }
    if (call.isIntrinsic("llvm.experimental.deoptimize") && !isReturnedAtOnce(call)) {
      return "a call of llvm.experimental.deoptimize must be followed by a ret of its result";
    }
    return call.has(Flag.MUSTTAIL) && !isReturnedAtOnce(call)
        ? "a musttail call must be followed by a ret of its result"
        : null;
  }

  private static boolean isReturnedAtOnce(Call call) {
    Instruction result = call;
    Instruction at = pastDebugCalls(call.next());
    if (at instanceof Cast cast && cast.opcode() == Opcode.BITCAST && cast.source() == call) {
      result = cast;
      at = pastDebugCalls(cast.next());
    }
    return at instanceof Return ret
        && (ret.operandCount() == 0
            || ret.operand(0) == result
            || ret.operand(0).isUndefOrPoison());
  }

  private static @Nullable Instruction pastDebugCalls(@Nullable Instruction from) {
    Instruction at = from;
    while (at instanceof Call call && call.isIntrinsic("llvm.dbg")) {
      at = call.next();
    }
    return at;
  }

  private static boolean isValidCast(Opcode opcode, Type from, Type to) {
    if (opcode == Opcode.BITCAST) {
      return isValidBitcast(from, to);
    }
    Type source = from.scalar();
    Type target = to.scalar();
    return sameShape(from, to)
        && switch (opcode) {
          case TRUNC -> source.isInteger() && target.isInteger() && bits(source) > bits(target);
          case ZEXT, SEXT ->
              source.isInteger() && target.isInteger() && bits(source) < bits(target);
          case FPTRUNC -> source.isFloat() && target.isFloat() && bits(source) > bits(target);
          case FPEXT -> source.isFloat() && target.isFloat() && bits(source) < bits(target);
          case FPTOUI, FPTOSI -> source.isFloat() && target.isInteger();
          case UITOFP, SITOFP -> source.isInteger() && target.isFloat();
          case PTRTOINT, PTRTOADDR -> source.isPointer() && target.isInteger();
          case INTTOPTR -> source.isInteger() && target.isPointer();
          default ->
              source instanceof PointerType one
                  && target instanceof PointerType other
                  && one.addressSpace() != other.addressSpace();
        };
  }

  private static boolean isValidBitcast(Type from, Type to) {
    if (from.scalar() instanceof PointerType one && to.scalar() instanceof PointerType other) {
      return one.addressSpace() == other.addressSpace() && lanes(from) == lanes(to);
    }
    if (from.isAggregate()
        || to.isAggregate()
        || from.scalar().isPointer()
        || to.scalar().isPointer()) {
      return false;
    }
    return from.scalar() instanceof SpecialType
        || to.scalar() instanceof SpecialType
        || bits(from.scalar()) * lanes(from) == bits(to.scalar()) * lanes(to);
  }

  /** Negative for a scalable vector, which so differs from every fixed one. */
  private static long lanes(Type type) {
    return type instanceof VectorType vector
        ? (vector.isScalable() ? -1L : 1L) * vector.length()
        : 1;
  }

  private static int bits(Type scalar) {
    return scalar instanceof IntType integer ? integer.bits() : ((FloatType) scalar).bits();
  }
}
