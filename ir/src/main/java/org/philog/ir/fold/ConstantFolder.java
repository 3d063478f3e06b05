package org.philog.ir.fold;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.AggregateConstant;
import org.philog.ir.Call;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.Flag;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Load;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Poison;
import org.philog.ir.SplatConstant;
import org.philog.ir.Type;
import org.philog.ir.UndefConstant;
import org.philog.ir.VectorType;

/**
 * Computes what an instruction gives for constant operands.
 *
 * <p>The result is poison where the LangRef says so. There is none for undefined behaviour such as
 * a division by zero, for arithmetic on {@code undef}, and where the target or the linker decides.
 * An instruction that folds has no other effect, so it may be erased.
 */
public final class ConstantFolder {
  /** Vectors and aggregates with more elements are not taken apart. */
  public static final int MAX_ELEMENTS = 4096;

  private ConstantFolder() {}

  /** Folds an instruction whose own operands are all constants. */
  public static @Nullable Constant fold(Instruction instruction) {
    List<Constant> operands = new ArrayList<>(instruction.operandCount());
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof Constant constant) {
        operands.add(constant);
      } else if (!(instruction.operand(i) instanceof MetadataOperand)) {
        return null;
      }
    }
    return fold(instruction, operands);
  }

  /**
   * Folds an instruction as if it had these operands: one for each of its own that is not metadata,
   * so a call's end with the callee.
   */
  public static @Nullable Constant fold(Instruction instruction, List<Constant> operands) {
    if (!instruction.hasResult() || operands.isEmpty()) {
      return null;
    }
    Opcode opcode = instruction.opcode();
    Constant first = operands.get(0);
    return switch (opcode) {
      case CALL ->
          instruction.has(Flag.MUSTTAIL)
              ? null
              : IntrinsicFolding.fold((Call) instruction, operands.subList(0, operands.size() - 1));
      case LOAD ->
          ((Load) instruction).isSimple() ? ConstantMemory.load(first, instruction.type()) : null;
      case GETELEMENTPTR -> PointerFolding.getElementPtr((GetElementPtr) instruction, operands);
      case BITCAST -> bitcast(first, instruction.type());
      case FREEZE -> isWellDefined(first) ? first : null;
      case SELECT -> first.type().isVector() ? eachLane(instruction, operands) : select(operands);
      case EXTRACTELEMENT -> ElementFolding.extractElement(first, operands.get(1));
      case INSERTELEMENT -> ElementFolding.insertElement(first, operands.get(1), operands.get(2));
      case SHUFFLEVECTOR ->
          ElementFolding.shuffle(instruction.type(), first, operands.get(1), operands.get(2));
      case EXTRACTVALUE ->
          ElementFolding.extractValue(first, ((AggregateAccess) instruction).indices());
      case INSERTVALUE ->
          ElementFolding.insertValue(
              first, operands.get(1), ((AggregateAccess) instruction).indices());
      case FNEG, ICMP, FCMP -> eachLane(instruction, operands);
      default -> opcode.isBinary() || opcode.isCast() ? eachLane(instruction, operands) : null;
    };
  }

  static boolean hasFewElements(Type type) {
    long count = ElementFolding.count(type);
    return count >= 0 && count <= MAX_ELEMENTS;
  }

  /** Folds scalars, or vectors lane by lane. An operand that is no vector goes to every lane. */
  static @Nullable Constant eachLane(Instruction instruction, List<Constant> operands) {
    if (!(instruction.type() instanceof VectorType vector)) {
      return scalar(instruction, instruction.type(), operands);
    }
    if (!hasFewElements(vector)) {
      return null;
    }
    List<Constant> results = new ArrayList<>();
    for (int i = 0; i < vector.length(); i++) {
      List<Constant> lane = new ArrayList<>();
      for (Constant operand : operands) {
        Constant element = operand.type().isVector() ? operand.element(i) : operand;
        if (element == null) {
          return null;
        }
        lane.add(element);
      }
      Constant result = scalar(instruction, vector.element(), lane);
      if (result == null) {
        return null;
      }
      results.add(result);
    }
    return AggregateConstant.of(vector, results);
  }

  private static @Nullable Constant scalar(
      Instruction instruction, Type type, List<Constant> operands) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.SELECT) {
      return select(operands);
    }
    Constant result = compute(instruction, type, operands);
    boolean passesPoison = Poison.spreads(instruction, 0) && !Poison.isFatal(instruction, 1);
    boolean promises = instruction.has(Flag.NNAN) || instruction.has(Flag.NINF);
    for (Constant operand : operands) {
      if ((passesPoison && operand instanceof UndefConstant undef && undef.isPoison())
          || (promises && result != null && new FloatFolding(instruction).isPoison(operand))) {
        return Constant.poison(type);
      }
    }
    return result;
  }

  private static @Nullable Constant compute(
      Instruction instruction, Type type, List<Constant> operands) {
    Opcode opcode = instruction.opcode();
    Constant a = operands.get(0);
    if (instruction instanceof Call call) {
      return IntrinsicFolding.scalar(call, type, operands);
    }
    if (opcode.isCast()) {
      return cast(instruction, a, type);
    }
    if (opcode == Opcode.FNEG) {
      return a instanceof FloatConstant x ? FloatFolding.negate(x) : null;
    }
    Constant b = operands.get(1);
    if (a instanceof IntConstant x && b instanceof IntConstant y) {
      return instruction instanceof Compare compare
          ? IntegerFolding.compare(compare.predicate(), instruction.flags(), x, y)
          : IntegerFolding.binary(opcode, instruction.flags(), x, y);
    }
    if (a instanceof FloatConstant x && b instanceof FloatConstant y) {
      return instruction instanceof Compare compare
          ? new FloatFolding(instruction).compare(compare.predicate(), x, y)
          : new FloatFolding(instruction).binary(opcode, x, y);
    }
    if (instruction instanceof Compare compare && a.type().isPointer()) {
      return PointerFolding.compare(compare.predicate(), a, b);
    }
    return opcode == Opcode.SUB ? PointerFolding.difference(a, b) : null;
  }

  private static @Nullable Constant cast(Instruction instruction, Constant source, Type type) {
    Opcode opcode = instruction.opcode();
    return switch (opcode) {
      case TRUNC, ZEXT, SEXT ->
          source instanceof IntConstant integer
              ? IntegerFolding.resize(opcode, instruction.flags(), integer, (IntType) type)
              : null;
      case FPTRUNC, FPEXT, FPTOUI, FPTOSI ->
          source instanceof FloatConstant number
              ? new FloatFolding(instruction).convert(opcode, number, type)
              : null;
      case UITOFP, SITOFP ->
          source instanceof IntConstant integer
              ? new FloatFolding(instruction).convert(opcode, integer, (FloatType) type)
              : null;
      case PTRTOINT -> PointerFolding.toInteger(source, (IntType) type);
      case INTTOPTR -> PointerFolding.fromInteger(source, (PointerType) type);
      default -> null;
    };
  }

  private static @Nullable Constant bitcast(Constant source, Type type) {
    if (source.type() == type) {
      return source;
    }
    if (type instanceof PointerType pointer && source.type().isPointer()) {
      return PointerFolding.bitcast(source, pointer);
    }
    BigInteger bits = Bits.of(source);
    return bits == null ? null : Bits.as(type, bits);
  }

  private static @Nullable Constant select(List<Constant> operands) {
    return operands.get(0) instanceof IntConstant condition
        ? operands.get(condition.isZero() ? 2 : 1)
        : null;
  }

  /** Whether no part can be undef or poison. An expression may be poison. */
  public static boolean isWellDefined(Constant constant) {
    if (constant instanceof AggregateConstant || constant instanceof SplatConstant) {
      for (int i = 0; i < constant.operandCount(); i++) {
        if (!isWellDefined((Constant) constant.operand(i))) {
          return false;
        }
      }
    }
    return !constant.isUndefOrPoison() && !(constant instanceof ConstantExpression);
  }
}
