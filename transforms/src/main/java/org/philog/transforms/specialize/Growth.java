package org.philog.transforms.specialize;

import org.philog.analysis.cost.CloneCosts;
import org.philog.analysis.cost.Folding;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.IrModule;

/** Counts what the clones have added to a module, and holds the bound that no policy can lift. */
final class Growth {
  /** The module may grow by half its instructions, or by this many if that is more. */
  private static final long LEAST_ALLOWANCE = 1000;

  /** Copying is bounded too, for clones that fold to almost nothing. */
  private static final long COPIES_PER_ALLOWANCE = 50;

  private final CloneCosts costs;
  private final IrModule module;
  private final long allowance;
  private long firstSize = -1;
  private long grownSize;
  private long added;
  private long copied;
  private long clones;

  Growth(IrModule module, CloneCosts costs) {
    this.module = module;
    this.costs = costs;
    long instructions = 0;
    for (Function function : module.definitions()) {
      instructions += costs.instructions(function);
    }
    allowance = Math.max(LEAST_ALLOWANCE, instructions / 2);
  }

  long clones() {
    return clones;
  }

  /** The module's size before the pass, in the target's units. */
  long moduleSize() {
    return firstSize;
  }

  /** Measures the module at the start of a round. */
  void measure() {
    long size = 0;
    for (Function function : module.definitions()) {
      size += costs.size(function);
    }
    firstSize = firstSize < 0 ? size : firstSize;
    grownSize = size - firstSize;
  }

  /** Whether a clone that adds this size would keep within a policy's limit. */
  boolean fits(long size, double limit) {
    return size <= 0 || grownSize + size <= limit;
  }

  /** Counts in a clone that adds this size, unless it would pass the bound. */
  boolean admit(Offer offer, Folding folding, long size) {
    long whole = costs.instructions(offer.function());
    long kept = whole;
    for (Block block : offer.function().blocks()) {
      kept -= folding.isLive(block) ? 0 : block.size();
    }
    long more = Math.max(1, kept) - (offer.replacesOriginal() ? whole : 0);
    if (added + more > allowance || copied + whole > COPIES_PER_ALLOWANCE * allowance) {
      return false;
    }
    added += more;
    copied += whole;
    grownSize += size;
    clones++;
    return true;
  }
}
