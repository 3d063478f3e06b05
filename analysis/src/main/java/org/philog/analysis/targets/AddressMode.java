package org.philog.analysis.targets;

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
}
