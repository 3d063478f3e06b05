package org.philog.ir.fold;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.IntConstant;
import org.philog.ir.Linkage;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Predicate;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.Types;

/**
 * A constant pointer, as so many bytes past a base.
 *
 * @param base a global, a block's address, {@code null}, or an expression that is not looked into
 */
public record Address(Constant base, long offset) {
  /** Looks through {@code bitcast} and {@code getelementptr}. Aliases are not followed. */
  public static Address of(Constant pointer) {
    DataLayout layout = pointer.module().dataLayout();
    Constant base = pointer;
    long offset = 0;
    while (base instanceof ConstantExpression expression
        && expression.operand(0).type().isPointer()) {
      if (expression.opcode() != Opcode.BITCAST) {
        DataLayout.Offset step = layout.offset(expression);
        if (step == null || !step.variable().isEmpty()) {
          break;
        }
        offset += step.constant();
      }
      base = (Constant) expression.operand(0);
    }
    return new Address(base, 0).plus(offset);
  }

  /** Offsets wrap at the width of an index. */
  public Address plus(long bytes) {
    int spare = Math.max(0, 64 - layout().indexBits(space()));
    return new Address(base, ((offset + bytes) << spare) >> spare);
  }

  /** The bytes that surely belong to the base: those of a variable, and otherwise none. */
  public long size() {
    return base instanceof GlobalVariable variable && !variable.isInterposable()
        ? Math.max(0, layout().allocSize(variable.valueType()))
        : 0;
  }

  /** Whether this is within its base, or just past the end. */
  public boolean isInBounds() {
    return offset >= 0 && offset <= size();
  }

  /** Whether this is surely not the null pointer. */
  public boolean isNonNull() {
    if (space() != 0 || !isInBounds()) {
      return false;
    }
    return base instanceof GlobalValue global
        ? !(global instanceof GlobalAlias)
            && global.linkage() != Linkage.EXTERN_WEAK
            && global.metadata("absolute_symbol") == null
        : base instanceof SymbolicConstant symbolic && symbolic.block() != null;
  }

  /** Whether this differs from one thread to the next. */
  public boolean isThreadLocal() {
    return base instanceof GlobalValue global && global.qualifiers().has("thread_local");
  }

  /**
   * Offsets below this give addresses that no other global has. It is 0 for a base that the linker
   * may merge with another, or that may be another's second name.
   */
  public long exclusiveSize() {
    if (!(base instanceof GlobalValue global)
        || !global.hasExactDefinition()
        || global.qualifiers().has("unnamed_addr")
        || global.qualifiers().has("local_unnamed_addr")) {
      return 0;
    }
    return global instanceof Function ? 1 : size();
  }

  /** This address as a pointer of the given type, which is in the base's address space. */
  public Constant toConstant(PointerType type) {
    if (offset == 0) {
      return cast(base, type);
    }
    Types types = type.types();
    Constant index = IntConstant.of(layout().indexType(type), offset);
    Constant bytes = cast(base, types.bytePointer(space()));
    int flags = isInBounds() && isNonNull() ? Flag.INBOUNDS.mask() : 0;
    return cast(
        ConstantExpression.getElementPtr(types.integer(8), flags, List.of(bytes, index)), type);
  }

  /** Whether {@code icmp} of this and {@code other} holds; null where the linker decides. */
  @Nullable Boolean compare(Predicate predicate, Address other) {
    if (base == other.base && !(base instanceof ConstantExpression) && !base.isUndefOrPoison()) {
      boolean ordered = predicate.isUnsigned() && isInBounds() && other.isInBounds();
      return (ordered || predicate.isEquality() || offset == other.offset)
          ? IntegerFolding.holds(predicate, Long.compare(offset, other.offset))
          : null;
    }
    if (!predicate.isSigned() && isNonNull() && other.isNull()) {
      return IntegerFolding.holds(predicate, 1);
    }
    if (!predicate.isSigned() && isNull() && other.isNonNull()) {
      return IntegerFolding.holds(predicate, -1);
    }
    return (predicate.isEquality() && isExclusive() && other.isExclusive())
        ? predicate == Predicate.NE
        : null;
  }

  private boolean isNull() {
    return base.isZero() && offset == 0;
  }

  private boolean isExclusive() {
    return offset >= 0 && offset < exclusiveSize();
  }

  private static Constant cast(Constant pointer, PointerType type) {
    if (pointer.type() == type) {
      return pointer;
    }
    return pointer.isZero()
        ? Constant.zero(type)
        : ConstantExpression.cast(Opcode.BITCAST, pointer, type);
  }

  private int space() {
    return ((PointerType) base.type()).addressSpace();
  }

  private DataLayout layout() {
    return base.module().dataLayout();
  }
}
