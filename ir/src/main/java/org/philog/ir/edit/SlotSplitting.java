package org.philog.ir.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.philog.ir.Alloca;
import org.philog.ir.Builder;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.DebugRecord;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Store;
import org.philog.ir.Type;
import org.philog.ir.Use;
import org.philog.ir.Value;

/**
 * Splits a stack slot that is only reached at constant offsets into one slot for each part that is
 * read or written, ready for promotion.
 *
 * <p>This is legal because the address goes nowhere else, and any two parts are the same bytes or
 * share none. A copy or zeroing into the slot becomes a store to each part that it covers; the
 * bytes between the parts are never read.
 */
final class SlotSplitting {
  private static final int MAX_PARTS = 64;

  /** A load, a store or a call that fills bytes, and where in the slot it begins. */
  private record Access(Instruction instruction, long offset, long size) {}

  private final Alloca slot;
  private final DataLayout layout;
  private final long slotSize;
  private final TreeMap<Long, Type> parts = new TreeMap<>();
  private final List<Access> accesses = new ArrayList<>();

  /** The slot, the addresses made from it and its lifetime markers, each after what it uses. */
  private final List<Instruction> derived = new ArrayList<>();

  private final List<Long> offsets = new ArrayList<>();

  private SlotSplitting(Alloca slot) {
    this.slot = slot;
    layout = slot.module().dataLayout();
    slotSize = layout.allocSize(slot.allocatedType());
  }

  /** Whether the slot could be split, and so was. */
  static boolean split(Alloca slot) {
    SlotSplitting splitting = new SlotSplitting(slot);
    if (!splitting.findAccesses() || !splitting.partsAreApart()) {
      return false;
    }
    splitting.rewrite();
    return true;
  }

  private boolean findAccesses() {
    derived.add(slot);
    offsets.add(0L);
    for (int i = 0; i < derived.size(); i++) {
      for (Use use : derived.get(i).uses()) {
        if (!follow((Instruction) use.user(), use.index(), offsets.get(i))) {
          return false;
        }
      }
    }
    return slotSize >= 0;
  }

  private boolean follow(Instruction user, int operand, long offset) {
    if (user instanceof Load || (user instanceof Store && operand == 1)) {
      return ((MemoryAccess) user).isSimple() && addPart((MemoryAccess) user, offset);
    }
    if (user instanceof Call call && !call.isIntrinsic("llvm.lifetime")) {
      return operand == 0 && addFill(call, offset);
    }
    DataLayout.Offset step = layout.offset(user);
    boolean isAddress =
        user.type().isPointer()
            && (user.opcode() == Opcode.BITCAST || (step != null && step.variable().isEmpty()));
    derived.add(user);
    offsets.add(step == null ? offset : offset + step.constant());
    return isAddress || user.opcode() == Opcode.CALL;
  }

  private boolean addPart(MemoryAccess access, long offset) {
    Type type = access.accessedType();
    Type known = parts.putIfAbsent(offset, type);
    return !type.isAggregate()
        && (known == null || isCastable(known, type))
        && parts.size() <= MAX_PARTS
        && add(access, offset, layout.storeSize(type));
  }

  private boolean isCastable(Type one, Type other) {
    if (one instanceof PointerType left && other instanceof PointerType right) {
      return left.addressSpace() == right.addressSpace();
    }
    return one == other
        || ((one.isInteger() || one.isFloat())
            && (other.isInteger() || other.isFloat())
            && layout.sizeInBits(one) == layout.sizeInBits(other)
            && layout.sizeInBits(one) <= 64);
  }

  private boolean addFill(Call call, long offset) {
    if (call.opcode() != Opcode.CALL
        || call.argumentCount() != 4
        || call.intrinsicName().contains("atomic")) {
      return false;
    }
    boolean zeroes =
        call.isIntrinsic("llvm.memset")
            && call.argument(1) instanceof IntConstant value
            && value.isZero();
    return (zeroes || call.isIntrinsic("llvm.memcpy") || call.isIntrinsic("llvm.memmove"))
        && call.argument(3) instanceof IntConstant isVolatile
        && isVolatile.isZero()
        && call.argument(2) instanceof IntConstant size
        && size.fitsLong()
        && add(call, offset, size.longValue());
  }

  private boolean add(Instruction instruction, long offset, long size) {
    accesses.add(new Access(instruction, offset, size));
    return offset >= 0 && size > 0 && size <= slotSize - offset;
  }

  /** Whether no access begins or ends inside a part. */
  private boolean partsAreApart() {
    for (Access access : accesses) {
      if (isInsidePart(access.offset) || isInsidePart(access.offset + access.size)) {
        return false;
      }
    }
    return true;
  }

  private boolean isInsidePart(long offset) {
    Map.Entry<Long, Type> part = parts.lowerEntry(offset);
    return part != null && part.getKey() + layout.storeSize(part.getValue()) > offset;
  }

  private void rewrite() {
    List<DebugVariable> variables = DebugVariable.takeFrom(slot);
    TreeMap<Long, Alloca> slots = new TreeMap<>();
    for (Map.Entry<Long, Type> part : parts.entrySet()) {
      String name =
          !slot.hasName() || parts.size() == 1 ? slot.name() : slot.name() + "." + part.getKey();
      Alloca piece =
          Builder.before(slot)
              .add(new Alloca(part.getValue(), slot.count(), 0, slot.addressSpace()), name);
      slots.put(part.getKey(), piece);
      for (DebugVariable variable : variables) {
        DebugVariable fragment =
            variable.part(8 * part.getKey(), 8 * layout.storeSize(part.getValue()));
        if (fragment != null) {
          fragment.describe("declare", piece, slot, true);
        }
      }
    }
    for (Access access : accesses) {
      for (Map.Entry<Long, Alloca> piece :
          slots.subMap(access.offset, access.offset + access.size).entrySet()) {
        redirect(access.instruction, piece.getValue(), piece.getKey() - access.offset);
      }
      access.instruction.erase();
    }
    for (int i = derived.size() - 1; i >= 0; i--) {
      if (derived.get(i).isPlaced()) {
        derived.get(i).erase();
      }
    }
  }

  /**
   * Repeats what an access does to one piece, which begins {@code within} bytes into the access.
   */
  private void redirect(Instruction access, Alloca piece, long within) {
    Builder builder = Builder.before(access);
    Type type = piece.allocatedType();
    if (access instanceof Load) {
      access.replaceAllUsesWith(
          builder.cast(
              Opcode.BITCAST, builder.load(type, piece, 0, ""), access.type(), access.name()));
      return;
    }
    Value value;
    if (access instanceof Store store) {
      value = builder.cast(Opcode.BITCAST, store.value(), type, "");
    } else if (access.operand(1).type() instanceof PointerType source) {
      Value address =
          within == 0
              ? access.operand(1)
              : builder.addBytes(
                  access.operand(1), IntConstant.of(layout.indexType(source), within), "");
      value =
          builder.load(
              type,
              builder.cast(
                  Opcode.BITCAST, address, type.types().pointer(type, source.addressSpace()), ""),
              1,
              piece.name());
    } else {
      value = Constant.zero(type);
    }
    Store store = builder.store(value, piece, 0);
    List<DebugRecord> records = access.debugRecords();
    access.setDebugRecords(List.of());
    store.setDebugRecords(records);
  }
}
