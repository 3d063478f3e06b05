package org.philog.transforms.lsr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.edit.Edges;

/**
 * Gives the loops of one function the blocks that new code needs, only where it needs them: a
 * preheader, latches outside nested loops, and exits of their own.
 */
final class LoopForms {
  private final Flow flow;
  private final Map<Loop, Block> preheaders = new HashMap<>();

  /** For each new block, an old one that dominates it. */
  private final Map<Block, @Nullable Site> origins = new HashMap<>();

  private final Set<Block> addedLatches = new HashSet<>();

  LoopForms(Flow flow) {
    this.flow = flow;
  }

  Flow flow() {
    return flow;
  }

  /** A block's site or, for a new block, one that dominates it; null if it cannot be reached. */
  @Nullable Site dominatingSite(Block block) {
    return origins.containsKey(block) ? origins.get(block) : flow.site(block);
  }

  Block preheader(Loop loop) {
    Block preheader = preheaders.get(loop);
    if (preheader == null) {
      List<Block> entering = predecessors(loop, false);
      preheader = entering.get(0);
      if (entering.size() > 1
          || !(preheader.terminator() instanceof Branch branch)
          || branch.isConditional()) {
        preheader = Edges.splitPredecessors(loop.header().block(), entering, "lsr.preheader");
        origins.put(preheader, loop.header().dominator());
      }
      preheaders.put(loop, preheader);
    }
    return preheader;
  }

  /** The blocks that end an iteration, each of which runs at most once on it. */
  List<Block> latches(Loop loop) {
    List<Block> latches = new ArrayList<>();
    for (Block latch : predecessors(loop, true)) {
      boolean own = addedLatches.contains(latch) || loop.equals(flow.loopOf(latch));
      latches.add(own ? latch : splitEdge(latch, loop.header().block()));
    }
    return latches;
  }

  private List<Block> predecessors(Loop loop, boolean inside) {
    List<Block> blocks = new ArrayList<>();
    for (Block block : loop.header().block().predecessors()) {
      if (isBackEdge(block, loop) == inside && !blocks.contains(block)) {
        blocks.add(block);
      }
    }
    return blocks;
  }

  private boolean isBackEdge(Block from, Loop loop) {
    return loop.contains(flow.site(from))
        || (addedLatches.contains(from) && from.successors().get(0).equals(loop.header().block()));
  }

  /** Puts a block on the edges from one block to another. */
  Block splitEdge(Block from, Block to) {
    Loop loop = flow.loopOf(to);
    boolean backward = loop != null && loop.header().block().equals(to) && isBackEdge(from, loop);
    Block block = Edges.splitPredecessors(to, List.of(from), backward ? "lsr.latch" : "lsr.exit");
    origins.put(block, dominatingSite(from));
    if (backward) {
      addedLatches.add(block);
    }
    return block;
  }
}
