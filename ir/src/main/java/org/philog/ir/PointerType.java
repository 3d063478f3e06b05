package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** A pointer: {@code ptr}, or {@code i8*} in a module with typed pointers. */
public final class PointerType extends Type {
  private final @Nullable Type pointee;
  private final int addressSpace;

  PointerType(Types table, @Nullable Type pointee, int addressSpace) {
    super(table, text(pointee, addressSpace), pointee == null ? 0 : pointee.depth() + 1);
    this.pointee = pointee;
    this.addressSpace = addressSpace;
  }

  private static String text(@Nullable Type pointee, int addressSpace) {
    String space = addressSpace == 0 ? "" : " addrspace(" + addressSpace + ")";
    return pointee == null ? "ptr" + space : pointee + space + "*";
  }

  /** Null for an opaque pointer. */
  public @Nullable Type pointee() {
    return pointee;
  }

  public int addressSpace() {
    return addressSpace;
  }
}
