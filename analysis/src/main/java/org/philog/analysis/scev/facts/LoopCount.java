package org.philog.analysis.scev.facts;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;

/**
 * How many back edges a loop takes for each entry: one less than the runs of its header. A call
 * that throws or never returns may end the loop sooner.
 */
public final class LoopCount {
  private final Loop loop;
  private final ExitCount whole;
  private final Map<Site, ExitCount> exits;

  public LoopCount(Loop loop, ExitCount whole, Map<Site, ExitCount> exits) {
    this.loop = loop;
    this.whole = whole;
    this.exits = exits;
  }

  /** The exact number, unsigned, in values that are known on entry; null where there is none. */
  public @Nullable Expr backedges() {
    Expr exact = whole.exact();
    return exact != null && exact.isInvariantIn(loop) ? exact : null;
  }

  /**
   * As {@link #backedges}, but it may also name values that the header computes, the same on every
   * iteration: a bound that is loaded each time from memory which the loop leaves alone, for
   * instance.
   */
  public @Nullable Expr formula() {
    return whole.exact();
  }

  /** An unsigned bound on the number, of any width; null where the loop may run for ever. */
  public @Nullable Bits maxBackedges() {
    return whole.max();
  }

  /** Why there is no exact number; null where there is one. */
  public @Nullable Reason reason() {
    return whole.reason();
  }

  /** The count of each exiting block, in the order of {@link Loop#exiting}. */
  public Map<Site, ExitCount> exits() {
    return exits;
  }
}
