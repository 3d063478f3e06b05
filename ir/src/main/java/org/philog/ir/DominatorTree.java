package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The dominator or post-dominator tree of a function, as it was when the tree was made.
 *
 * <p>The algorithm is Lengauer and Tarjan's with path compression ("A fast algorithm for finding
 * dominators in a flowgraph", 1979), without recursion. Nodes are block indexes, and one more is a
 * virtual root: above the entry, or below every block that has no successor. So a block that the
 * entry does not reach is not in the dominator tree, and one that reaches no exit is not in the
 * post-dominator tree.
 */
public final class DominatorTree {
  private final List<Block> blocks;
  private final int revision;
  private final int root;
  private final int[] parent;
  private final int[] enter;
  private final int[] size;
  private final int[] depth;
  private final int[] preorder;
  private @Nullable IdentityHashMap<Block, Integer> movedIndexes;

  private DominatorTree(Function function, List<Block> among, List<Block> roots, boolean reversed) {
    blocks = function.blocks();
    revision = function.revision();
    root = blocks.size();
    parent = new int[root + 1];
    enter = new int[root + 1];
    size = new int[root + 1];
    depth = new int[root + 1];
    int[] order = new DominatorSearch(root, among, roots, reversed).solve(parent);
    preorder = new int[order.length];
    number(order);
  }

  /** A function keeps its tree until it changes, so analyses get the one that the verifier made. */
  public static DominatorTree of(Function function) {
    DominatorTree tree = function.dominators;
    if (tree == null || tree.revision != function.revision()) {
      List<Block> all = function.blocks();
      tree = new DominatorTree(function, all, all.isEmpty() ? all : List.of(all.get(0)), false);
      function.dominators = tree;
    }
    return tree;
  }

  public static DominatorTree postDominators(Function function) {
    List<Block> exits = new ArrayList<>();
    for (Block block : function.blocks()) {
      if (block.successors().isEmpty()) {
        exits.add(block);
      }
    }
    return postDominators(function, function.blocks(), exits);
  }

  /** The post-dominator tree of some blocks, closed under successors, whose paths end at exits. */
  public static DominatorTree postDominators(
      Function function, List<Block> among, List<Block> exits) {
    return new DominatorTree(function, among, exits, true);
  }

  /** Gives each subtree an interval. In {@code order} every node follows its parent. */
  private void number(int[] order) {
    for (int i = order.length - 1; i > 0; i--) {
      size[parent[order[i]]] += ++size[order[i]];
    }
    Arrays.fill(enter, -1);
    int[] free = new int[root + 1];
    depth[root] = -1;
    for (int i = 1; i < order.length; i++) {
      int node = order[i];
      enter[node] = free[parent[node]];
      free[parent[node]] += size[node];
      free[node] = enter[node] + 1;
      depth[node] = depth[parent[node]] + 1;
      preorder[enter[node]] = node;
    }
  }

  /** The block's node; the virtual root, which counts as outside, for a block added since. */
  private int node(Block block) {
    if (block.index < root && blocks.get(block.index) == block) {
      return block.index;
    }
    if (movedIndexes == null) {
      movedIndexes = new IdentityHashMap<>();
      for (int i = 0; i < root; i++) {
        movedIndexes.put(blocks.get(i), i);
      }
    }
    return movedIndexes.getOrDefault(block, root);
  }

  /** Whether the entry reaches the block or, for post-dominators, the block reaches an exit. */
  public boolean contains(Block block) {
    return enter[node(block)] >= 0;
  }

  /** The immediate dominator; null for a root and for a block outside the tree. */
  public @Nullable Block parent(Block block) {
    int node = node(block);
    return enter[node] < 0 || parent[node] == root ? null : blocks.get(parent[node]);
  }

  public List<Block> children(Block block) {
    List<Block> children = new ArrayList<>();
    for (int at = enter(block) + 1; at <= exit(block); at += size[preorder[at]]) {
      children.add(blocks.get(preorder[at]));
    }
    return children;
  }

  /** The block's place in {@link #preorder}; -1 outside the tree. */
  public int enter(Block block) {
    return enter[node(block)];
  }

  /**
   * The last place in {@link #preorder} of a block that this one dominates; -1 outside the tree.
   */
  public int exit(Block block) {
    int node = node(block);
    return enter[node] < 0 ? -1 : enter[node] + size[node] - 1;
  }

  /** 0 for a root. */
  public int depth(Block block) {
    return depth[node(block)];
  }

  /** The tree's blocks, each before those that it dominates. */
  public List<Block> preorder() {
    List<Block> order = new ArrayList<>(preorder.length);
    for (int i = 0; i < preorder.length - 1; i++) {
      order.add(blocks.get(preorder[i]));
    }
    return order;
  }

  /** Reflexive; false unless both blocks are in the tree. */
  public boolean dominates(Block above, Block below) {
    int node = node(above);
    int place = enter(below);
    return enter[node] >= 0 && place >= enter[node] && place < enter[node] + size[node];
  }

  /** The deepest block that dominates both; null if there is none. */
  public @Nullable Block commonDominator(Block one, Block other) {
    Block above = one;
    while (above != null && !dominates(above, other)) {
      above = parent(above);
    }
    return above;
  }

  /** Whether a value may be used just before {@code position}. Not for post-dominators. */
  public boolean isAvailableAt(Value value, Instruction position) {
    if (!(value instanceof Instruction definition)) {
      return true;
    }
    if (definition.opcode() == Opcode.INVOKE) {
      return edgeDominates(definition.block(), definition.successors().get(0), position.block());
    }
    if (definition.block != position.block) {
      return dominates(definition.block(), position.block());
    }
    // After each change of a block, the first index takes a walk through it.
    return position.isTerminator() ? definition != position : definition.index() < position.index();
  }

  /** Whether every path from the entry to {@code block} takes the one edge between two blocks. */
  public boolean edgeDominates(Block from, Block to, Block block) {
    if (!dominates(to, block)) {
      return false;
    }
    int edges = 0;
    for (Block predecessor : to.predecessors()) {
      if (predecessor == from) {
        edges++;
      } else if (contains(predecessor) && !dominates(to, predecessor)) {
        return false;
      }
    }
    return edges == 1;
  }

  /** The dominance frontier of each block that has one. */
  public Map<Block, List<Block>> frontiers() {
    Map<Block, List<Block>> frontiers = new HashMap<>();
    for (Block join : preorder()) {
      for (Block predecessor : join.predecessors()) {
        Block runner = contains(predecessor) ? predecessor : null;
        for (; runner != null && runner != parent(join); runner = parent(runner)) {
          frontiers.putIfAbsent(runner, new ArrayList<>(2));
          List<Block> frontier = requireNonNull(frontiers.get(runner));
          if (!frontier.isEmpty() && frontier.get(frontier.size() - 1) == join) {
            break;
          }
          frontier.add(join);
        }
      }
    }
    return frontiers;
  }
}
