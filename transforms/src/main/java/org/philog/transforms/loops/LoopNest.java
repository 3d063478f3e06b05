package org.philog.transforms.loops;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Block;

/**
 * The loops that the rules derive, kept up to date as blocks are put on edges. A loop is its
 * header.
 */
final class LoopNest {
  /** The relations that a nest is read from, and one more. */
  static List<String> needsWith(String relation) {
    return List.of("loop_depth", "loop_parent", "innermost_loop", relation);
  }

  private final Map<Block, Integer> depths = new LinkedHashMap<>();
  private final Map<Block, Block> parents = new HashMap<>();
  private final Map<Block, Block> innermost = new LinkedHashMap<>();

  LoopNest(Facts facts) {
    for (Row row : facts.relation("loop_depth")) {
      depths.put(row.block(0), (int) row.number(1));
    }
    for (Row row : facts.relation("loop_parent")) {
      parents.put(row.block(0), row.block(1));
    }
    for (Row row : facts.relation("innermost_loop")) {
      innermost.put(row.block(0), row.block(1));
    }
  }

  /** Every loop, each before those around it. */
  List<Block> innerFirst() {
    List<Block> loops = new ArrayList<>(depths.keySet());
    loops.sort(
        new Comparator<>() {
          @Override
          public int compare(Block one, Block other) {
            return depth(other) - depth(one);
          }
        });
    return loops;
  }

  /** The blocks that are in any loop. */
  Set<Block> blocks() {
    return innermost.keySet();
  }

  int depth(Block loop) {
    return depths.getOrDefault(loop, 0);
  }

  @Nullable Block parent(Block loop) {
    return parents.get(loop);
  }

  @Nullable Block innermost(Block block) {
    return innermost.get(block);
  }

  boolean contains(Block loop, Block block) {
    Block around = innermost.get(block);
    int depth = depth(loop);
    while (around != null && around != loop && depth(around) > depth) {
      around = parents.get(around);
    }
    return around == loop;
  }

  /** Places a new block, which has one successor, in the smallest loop that holds both its ends. */
  void add(Block block) {
    Block successor = block.successors().get(0);
    Block smallest = null;
    for (Block predecessor : block.predecessors()) {
      Block loop = innermost.get(predecessor);
      while (loop != null && !contains(loop, successor)) {
        loop = parents.get(loop);
      }
      smallest =
          loop != null && (smallest == null || depth(loop) > depth(smallest)) ? loop : smallest;
    }
    if (smallest != null) {
      innermost.put(block, smallest);
    }
  }
}
