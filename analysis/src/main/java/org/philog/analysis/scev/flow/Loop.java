package org.philog.analysis.scev.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;

/**
 * A natural loop of a {@link LoopNest}. It has sites only as part of a {@link Flow}, and its lists
 * of them put each after those that dominate it.
 */
public final class Loop {
  private final Block headerBlock;
  @Nullable Site header;
  final List<Site> sites = new ArrayList<>();
  final List<Site> latches = new ArrayList<>();
  final List<Site> exiting = new ArrayList<>();
  final List<Loop> children = new ArrayList<>();
  @Nullable Loop parent;
  int depth = 1;
  int index;

  Loop(Block headerBlock) {
    this.headerBlock = headerBlock;
  }

  public Block headerBlock() {
    return headerBlock;
  }

  public Site header() {
    return requireNonNull(header);
  }

  /** The header as an operand is written: {@code %for.body}. */
  public String name() {
    return headerBlock.reference();
  }

  /** The place in {@link Flow#loops}. */
  public int index() {
    return index;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  public List<Loop> children() {
    return children;
  }

  /** 1 for an outermost loop. */
  public int depth() {
    return depth;
  }

  /** The loop's blocks, those of nested loops included. */
  public List<Site> sites() {
    return sites;
  }

  /** The blocks with a back edge to the header. */
  public List<Site> latches() {
    return latches;
  }

  /** The blocks with an edge that leaves the loop. */
  public List<Site> exiting() {
    return exiting;
  }

  /** Whether {@code other} is this loop or is nested in it. Null is outside all loops. */
  public boolean contains(@Nullable Loop other) {
    Loop ancestor = other;
    while (ancestor != null && ancestor.depth > depth) {
      ancestor = ancestor.parent;
    }
    return ancestor == this;
  }

  public boolean contains(@Nullable Site site) {
    return site != null && contains(site.loop);
  }

  /** The latch or, of several, the nearest block that dominates them all. */
  public Site commonLatch() {
    Site site = latches.get(0);
    while (site.dominator != null && !runsEveryIteration(site)) {
      site = site.dominator;
    }
    return site;
  }

  /** Whether each iteration that leads to another one passes through {@code site}. */
  public boolean runsEveryIteration(Site site) {
    return site.dominates(latches.get(0)) && site.dominates(latches.get(latches.size() - 1));
  }

  @Override
  public String toString() {
    return headerBlock.identifier();
  }
}
