package org.philog.analysis.targets;

/** One {@code address} line: the parts that such an address has, and what its index costs. */
record AddressRule(
    AddressMode.Symbol symbol, boolean hasBase, Immediates scales, Immediates offsets, int cost) {
  boolean allows(AddressMode mode, long bytes) {
    boolean symbolFits =
        mode.symbol() == symbol
            || (symbol == AddressMode.Symbol.RELATIVE
                && mode.symbol() == AddressMode.Symbol.ABSOLUTE);
    return symbolFits
        && mode.hasBase() == hasBase
        && scales.contains(mode.scale(), bytes)
        && offsets.contains(mode.offset(), bytes);
  }
}
