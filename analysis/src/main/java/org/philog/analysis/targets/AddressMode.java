package org.philog.analysis.targets;

import org.jspecify.annotations.Nullable;
import org.philog.ir.DataLayout;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;

/**
 * The address {@code symbol + base + scale * index + offset}.
 *
 * @param scale 0 where there is no index register
 */
public record AddressMode(Symbol symbol, boolean hasBase, long scale, long offset) {
  /** Whether a global's address is part of the sum, and how code can name it. */
  public enum Symbol {
    NONE,
    /** As a constant, in code that is linked for a fixed place. */
    ABSOLUTE,
    /** By its distance from the instruction, in position-independent code. */
    RELATIVE
  }

  /** An address without a global. */
  public static AddressMode of(boolean hasBase, long scale, long offset) {
    return new AddressMode(Symbol.NONE, hasBase, scale, offset);
  }

  /**
   * The address that a getelementptr computes, in code linked for a fixed place. Null if it has
   * several variable indices, or starts at a global whose address must be loaded.
   */
  static @Nullable AddressMode of(GetElementPtr address) {
    DataLayout.Offset offset = address.module().dataLayout().offset(address);
    if (offset == null || offset.variable().size() > 1) {
      return null;
    }
    long scale = offset.variable().isEmpty() ? 0 : offset.variable().get(0).scale();
    if (!(address.pointer() instanceof GlobalValue global)) {
      return of(true, scale, offset.constant());
    }
    boolean near = global.linkage().isLocal() || global.qualifiers().has("dso_local");
    return near ? new AddressMode(Symbol.ABSOLUTE, false, scale, offset.constant()) : null;
  }
}
