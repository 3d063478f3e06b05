package org.philog.analysis.scev.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Block;

/** The natural loops that the rules derive, as objects. A pass may keep it up to date. */
public final class LoopNest {
  /** The relations that a nest is read from. */
  public static final List<String> NEEDS = List.of("innermost_loop", "loop_parent");

  private final List<Loop> loops = new ArrayList<>();
  private final Map<Block, Loop> innermost = new LinkedHashMap<>();

  /** The loops of all functions that the facts cover. */
  public LoopNest(Facts facts) {
    Map<Block, Loop> byHeader = new HashMap<>();
    for (Row row : facts.relation("innermost_loop")) {
      Block header = row.block(1);
      Loop loop = byHeader.get(header);
      if (loop == null) {
        loop = new Loop(header);
        byHeader.put(header, loop);
      }
      innermost.put(row.block(0), loop);
      if (row.block(0).equals(header)) {
        loops.add(loop);
      }
    }
    for (Row row : facts.relation("loop_parent")) {
      Loop loop = requireNonNull(byHeader.get(row.block(0)));
      loop.parent = requireNonNull(byHeader.get(row.block(1)));
      loop.parent.children.add(loop);
    }
    Deque<Loop> pending = new ArrayDeque<>();
    for (Loop loop : loops) {
      if (loop.parent == null) {
        pending.add(loop);
      }
    }
    while (!pending.isEmpty()) {
      Loop loop = pending.remove();
      loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
      pending.addAll(loop.children);
    }
  }

  /** In the order of their headers in the text. */
  public List<Loop> loops() {
    return loops;
  }

  /** The blocks that are in any loop. */
  public Set<Block> blocks() {
    return innermost.keySet();
  }

  /** The smallest loop that holds a block; null outside all loops. */
  public @Nullable Loop innermost(Block block) {
    return innermost.get(block);
  }

  public boolean contains(Loop loop, Block block) {
    return loop.contains(innermost.get(block));
  }

  /** Places a new block, which has one successor, in the smallest loop that holds both its ends. */
  public void add(Block block) {
    Block successor = block.successors().get(0);
    Loop smallest = null;
    for (Block predecessor : block.predecessors()) {
      Loop loop = innermost.get(predecessor);
      while (loop != null && !contains(loop, successor)) {
        loop = loop.parent;
      }
      if (loop != null && (smallest == null || loop.depth > smallest.depth)) {
        smallest = loop;
      }
    }
    if (smallest != null) {
      innermost.put(block, smallest);
    }
  }
}
