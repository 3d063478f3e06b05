package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** An integer type of any width. */
public final class IntType extends Type {
  public static final int MAX_BITS = 1 << 23;

  private final int bits;

  /** Caches the commonest constants, by their low bits. */
  final @Nullable IntConstant[] recent = new IntConstant[512];

  IntType(Types table, int bits) {
    super(table, "i" + bits, 0);
    this.bits = bits;
  }

  public int bits() {
    return bits;
  }
}
