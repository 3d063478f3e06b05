package org.philog.analysis.lsr.model;

import org.philog.analysis.targets.AddressMode;
import org.philog.analysis.targets.Target;
import org.philog.ir.Constant;
import org.philog.ir.IrModule;

/** How many instructions the arithmetic of induction values takes on a target. */
public final class Prices {
  /** A value that must survive an instruction which overwrites it needs a copy about this often. */
  private static final double COPY_CHANCE = 0.5;

  private final Target target;
  private final AddressMode.Symbol symbols;
  private final double copy;
  private final boolean branchesCompare;

  public Prices(Target target, IrModule module) {
    this.target = target;
    Constant level = module.metadata().moduleFlag("PIC Level");
    symbols =
        level == null || level.isZero() ? AddressMode.Symbol.ABSOLUTE : AddressMode.Symbol.RELATIVE;
    copy = "yes".equals(target.settings().get("two-address")) ? COPY_CHANCE : 0;
    branchesCompare = "yes".equals(target.settings().get("compare-and-branch"));
  }

  public Target target() {
    return target;
  }

  /** How this module's code names a global. */
  public AddressMode.Symbol symbols() {
    return symbols;
  }

  public boolean isFreeOffset(long offset, long bytes) {
    return offset == 0 || target.isLegalAddress(AddressMode.of(true, 0, offset), bytes);
  }

  /** Of handing a register that stays live to an instruction that computes in place. */
  public double copy() {
    return copy;
  }

  /** Of a comparison for a branch. An addition that comes just before tests for zero unasked. */
  public double comparison(boolean ofFreshSumWithZero) {
    return ofFreshSumWithZero || branchesCompare ? 0 : 1;
  }

  /** Of the product of two registers. */
  public double product() {
    return 1 + 2 * copy;
  }

  /** Whether one instruction adds a register to so many times another. */
  public boolean scalesInAddition(long scale) {
    return scale > 0 && target.isLegalAddress(AddressMode.of(true, scale, 0), scale);
  }

  /** Of {@code scale * index} plus so many registers and a constant. A scale of 0 is no index. */
  public double sum(int registers, long scale, long offset) {
    double price = Math.max(0, registers - (scale == 0 ? 1 : 0)) + (offset == 0 ? 0 : 1);
    if (scale == 0 || scale == 1) {
      return price;
    }
    if (scale == -1) {
      return price + copy + (registers == 0 && offset == 0 ? 1 : 0);
    }
    if (scalesInAddition(scale)) {
      return price + (registers == 0 ? 1 : 0);
    }
    if (scalesInAddition(scale - 1)) {
      return price + 1;
    }
    return price + (Long.bitCount(Math.abs(scale)) == 1 ? 1 + 2 * copy : 1 + copy);
  }
}
