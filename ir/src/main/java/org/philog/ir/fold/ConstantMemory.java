package org.philog.ir.fold;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.philog.ir.ArrayType;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalVariable;
import org.philog.ir.PointerType;
import org.philog.ir.StructType;
import org.philog.ir.Type;

/** Reads memory that never changes: the initializers of {@code constant} globals. */
public final class ConstantMemory {
  /** The most bytes that one load may gather from several pieces. */
  private static final int MAX_GATHERED_BYTES = 1024;

  /** Aliases of aliases are followed so far, which also ends a cycle. */
  private static final int MAX_ALIASES = 8;

  private ConstantMemory() {}

  /** The value of a global that the program can neither change nor replace; else null. */
  public static @Nullable Constant contentOf(Constant global) {
    return global instanceof GlobalVariable variable
            && variable.isConstant()
            && variable.hasDefinitiveInitializer()
        ? variable.initializer()
        : null;
  }

  /** What a load of this type gives. Null out of bounds, and where a bit is padding or undef. */
  public static @Nullable Constant load(Constant pointer, Type type) {
    Address address = Address.of(pointer);
    for (int i = 0; i < MAX_ALIASES && address.base() instanceof GlobalAlias alias; i++) {
      if (alias.isInterposable() || alias.isIndirectFunction()) {
        return null;
      }
      address = Address.of(alias.target()).plus(address.offset());
    }
    Constant content = contentOf(address.base());
    DataLayout layout = pointer.module().dataLayout();
    long size = layout.storeSize(type);
    if (content == null || size <= 0 || address.offset() < 0) {
      return null;
    }
    Piece piece = new Piece(content, address.offset());
    if (!piece.holds(size, layout)) {
      return null;
    }
    piece = piece.narrow(type, size, layout);
    if (piece.isWhole(type)) {
      return piece.constant.isUndefOrPoison() ? null : piece.constant;
    }
    if (piece.offset == 0 && inSameSpace(piece.constant.type(), type)) {
      return PointerFolding.bitcast(piece.constant, (PointerType) type);
    }
    return gather(piece, type, size, layout);
  }

  private static boolean inSameSpace(Type one, Type other) {
    return one instanceof PointerType a
        && other instanceof PointerType b
        && a.addressSpace() == b.addressSpace();
  }

  private static @Nullable Constant gather(Piece piece, Type type, long size, DataLayout layout) {
    // A load of a type that ends within a byte is defined only after a store of that type.
    if (size > MAX_GATHERED_BYTES || layout.sizeInBits(type) != 8 * size) {
      return null;
    }
    byte[] highFirst = new byte[(int) size];
    for (int i = 0; i < size; i++) {
      int value = new Piece(piece.constant, piece.offset + i).firstByte(layout);
      if (value < 0) {
        return null;
      }
      highFirst[layout.isBigEndian() ? i : highFirst.length - 1 - i] = (byte) value;
    }
    BigInteger bits = new BigInteger(1, highFirst);
    boolean hasZero = type.isAggregate() || isInFirstSpace(type);
    return hasZero && bits.signum() == 0 ? Constant.zero(type) : Bits.as(type, bits);
  }

  /** In other address spaces, null need not be all zeros. */
  private static boolean isInFirstSpace(Type type) {
    return type instanceof PointerType pointer && pointer.addressSpace() == 0;
  }

  /** A place in a constant. */
  private record Piece(Constant constant, long offset) {
    boolean holds(long size, DataLayout layout) {
      return offset <= layout.storeSize(constant.type()) - size;
    }

    boolean isWhole(@Nullable Type type) {
      return offset == 0 && constant.type() == type;
    }

    /** The same place in the innermost member that has all the bytes, or is what is wanted. */
    Piece narrow(@Nullable Type wanted, long size, DataLayout layout) {
      Piece piece = this;
      while (!piece.isWhole(wanted)) {
        Piece member = piece.member(layout);
        if (member == null || !member.holds(size, layout)) {
          break;
        }
        piece = member;
      }
      return piece;
    }

    /** -1 if it is not known. */
    int firstByte(DataLayout layout) {
      Piece leaf = narrow(null, 1, layout);
      Type type = leaf.constant.type();
      if (leaf.constant.isZero() && isInFirstSpace(type)) {
        return 0;
      }
      BigInteger bits = Bits.of(leaf.constant);
      long size = layout.storeSize(type);
      if (bits == null || layout.sizeInBits(type) != 8 * size) {
        return -1;
      }
      long place = layout.isBigEndian() ? size - 1 - leaf.offset : leaf.offset;
      return bits.shiftRight(8 * (int) place).intValue() & 0xFF;
    }

    private @Nullable Piece member(DataLayout layout) {
      long index = -1;
      long start = 0;
      if (constant.type() instanceof StructType struct) {
        index = layout.fieldAt(struct, offset);
        start = index < 0 ? 0 : layout.fieldOffset(struct, (int) index);
      } else if (constant.type() instanceof ArrayType array) {
        long stride = layout.allocSize(array.element());
        index = stride > 0 ? offset / stride : -1;
        start = index * stride;
      }
      Constant member = index < 0 ? null : constant.element(index);
      return member == null ? null : new Piece(member, offset - start);
    }
  }
}
