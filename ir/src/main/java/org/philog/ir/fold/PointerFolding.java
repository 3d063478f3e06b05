package org.philog.ir.fold;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.DataLayout;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Predicate;
import org.philog.ir.SymbolicConstant;

/** Operations on constant addresses. The expressions that they make nest to a fixed depth. */
final class PointerFolding {
  private PointerFolding() {}

  static @Nullable Constant getElementPtr(GetElementPtr instruction, List<Constant> operands) {
    if (!(instruction.type() instanceof PointerType type)) {
      return null;
    }
    for (Constant index : operands.subList(1, operands.size())) {
      if (!(index instanceof IntConstant)) {
        return null;
      }
    }
    Address address =
        Address.of(ConstantExpression.getElementPtr(instruction.sourceType(), 0, operands));
    return isPlain(address) ? address.toConstant(type) : null;
  }

  static @Nullable Constant compare(Predicate predicate, Constant a, Constant b) {
    Boolean holds = Address.of(a).compare(predicate, Address.of(b));
    return holds == null ? null : IntConstant.of(a.type().types(), holds);
  }

  static @Nullable Constant bitcast(Constant pointer, PointerType type) {
    Address address = Address.of(pointer);
    return isPlain(address) ? address.toConstant(type) : null;
  }

  static @Nullable Constant toInteger(Constant pointer, IntType type) {
    Address address = Address.of(pointer);
    if (!isIntegral((PointerType) pointer.type())) {
      return null;
    }
    IntType whole = integerFor((PointerType) pointer.type());
    IntConstant start = address.base().isZero() ? IntConstant.of(whole, 0) : number(address.base());
    if (start != null) {
      long value = start.unsignedLongValue() + address.offset();
      return IntConstant.of(type, IntConstant.of(whole, value).unsigned());
    }
    // Only at a pointer's own width can every linker relocate the result.
    return isPlain(address) && type == whole
        ? ConstantExpression.cast(Opcode.PTRTOINT, pointer, type)
        : null;
  }

  static @Nullable Constant fromInteger(Constant integer, PointerType type) {
    if (!isIntegral(type)) {
      return null;
    }
    if (integer instanceof IntConstant number) {
      return number.isZero()
          ? Constant.zero(type)
          : ConstantExpression.cast(Opcode.INTTOPTR, number, type);
    }
    // The integer may have been compared with another object's address, whose memory the new
    // pointer then reaches. A block's address reaches no memory.
    Constant pointer = pointerBehind(integer);
    return pointer instanceof SymbolicConstant && pointer.type() == type ? pointer : null;
  }

  /** The difference of two addresses within one base, each given as a {@code ptrtoint}. */
  static @Nullable Constant difference(Constant a, Constant b) {
    Constant left = pointerBehind(a);
    Constant right = pointerBehind(b);
    if (left == null || right == null) {
      return null;
    }
    Address from = Address.of(right);
    Address to = Address.of(left);
    return from.base() == to.base() && isPlain(from)
        ? IntConstant.of((IntType) a.type(), to.offset() - from.offset())
        : null;
  }

  /** The operand of a {@code ptrtoint} that loses no bits. */
  private static @Nullable Constant pointerBehind(Constant integer) {
    return integer instanceof ConstantExpression expression
            && expression.opcode() == Opcode.PTRTOINT
            && expression.operand(0).type() instanceof PointerType pointer
            && isIntegral(pointer)
            && integer.type() == integerFor(pointer)
        ? (Constant) expression.operand(0)
        : null;
  }

  private static @Nullable IntConstant number(Constant pointer) {
    return pointer instanceof ConstantExpression expression
            && expression.opcode() == Opcode.INTTOPTR
            && expression.operand(0) instanceof IntConstant integer
        ? integer
        : null;
  }

  /** Whether the address is the same wherever and whenever it is computed. */
  private static boolean isPlain(Address address) {
    Constant base = address.base();
    return base instanceof GlobalValue
        ? !address.isThreadLocal()
        : base.isZero() || base instanceof SymbolicConstant || number(base) != null;
  }

  /** Whether pointers of this type are plain numbers, which offsets are added to in full. */
  private static boolean isIntegral(PointerType type) {
    DataLayout layout = type.types().module().dataLayout();
    int space = type.addressSpace();
    return !layout.isNonIntegral(space)
        && layout.pointerBits(space) == layout.indexBits(space)
        && layout.pointerBits(space) <= 64;
  }

  private static IntType integerFor(PointerType type) {
    return type.types().module().dataLayout().indexType(type);
  }
}
