package org.philog.extractor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.graph.StrongComponents;
import org.philog.ir.Block;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;

/** Each function's dominator and post-dominator tree, made once for all the relations on it. */
final class Trees {
  private final Map<Function, DominatorTree> dominators = new HashMap<>();
  private final Map<Function, DominatorTree> postDominators = new HashMap<>();

  DominatorTree dominators(Function function) {
    DominatorTree tree = dominators.get(function);
    if (tree == null) {
      tree = DominatorTree.of(function);
      dominators.put(function, tree);
    }
    return tree;
  }

  DominatorTree postDominators(Function function) {
    DominatorTree tree = postDominators.get(function);
    if (tree == null) {
      tree = makePostDominators(function);
      postDominators.put(function, tree);
    }
    return tree;
  }

  /** The tree of the reachable blocks, in which one block of each endless cycle is an end too. */
  private static DominatorTree makePostDominators(Function function) {
    int[][] successors = successors(function);
    int[] postorder = new DepthFirstSearch(successors).from(0).postorder();
    List<Block> reachable = new ArrayList<>();
    for (int node : postorder) {
      reachable.add(function.blocks().get(node));
    }
    List<Block> ends = new ArrayList<>();
    for (int node : ends(successors, postorder)) {
      ends.add(function.blocks().get(node));
    }
    return DominatorTree.postDominators(function, reachable, ends);
  }

  /**
   * One node of each strongly connected component that no edge leaves: the first to finish, which
   * for an endless loop is a latch.
   */
  private static List<Integer> ends(int[][] successors, int[] postorder) {
    int[] component = StrongComponents.of(successors);
    boolean[] needsNoEnd = new boolean[successors.length + 1];
    for (int node : postorder) {
      for (int next : successors[node]) {
        needsNoEnd[component[node]] |= component[next] != component[node];
      }
    }
    List<Integer> ends = new ArrayList<>();
    for (int node : postorder) {
      if (!needsNoEnd[component[node]]) {
        needsNoEnd[component[node]] = true;
        ends.add(node);
      }
    }
    return ends;
  }

  /** The control-flow graph, by the blocks' indexes. */
  static int[][] successors(Function function) {
    List<Block> blocks = function.blocks();
    int[][] successors = new int[blocks.size()][];
    for (int node = 0; node < successors.length; node++) {
      List<Block> targets = blocks.get(node).successors();
      successors[node] = new int[targets.size()];
      for (int n = 0; n < targets.size(); n++) {
        successors[node][n] = targets.get(n).index();
      }
    }
    return successors;
  }
}
