package org.philog.extractor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.philog.ir.Block;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** Control flow, dominator trees and depth-first orders: {@code schema/graphs.dl}. */
final class GraphFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "cfg_edge",
        "idom",
        "dominator_interval",
        "ipdom",
        "post_dominator_interval",
        "block_order",
        "call_order");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    if (relation.equals("call_order")) {
      callOrder(scope, out);
      return;
    }
    int first = 0;
    for (Function function : scope.functions) {
      switch (relation) {
        case "cfg_edge" -> edges(function, out);
        case "block_order" -> blockOrder(function, out);
        case "idom" -> parents(function, DominatorTree.of(function), out);
        case "ipdom" -> parents(function, postDominators(function), out);
        case "dominator_interval" -> intervals(function, DominatorTree.of(function), first, out);
        case "post_dominator_interval" -> intervals(function, postDominators(function), first, out);
        default -> throw new AssertionError(relation);
      }
      first += function.blocks().size();
    }
  }

  private static void edges(Function function, Output out) {
    long first = out.firstBlock(function);
    for (Block block : function.blocks()) {
      Instruction terminator = block.terminator();
      for (int n = 0; n < terminator.operandCount(); n++) {
        if (terminator.operand(n) instanceof Block target) {
          out.put(first + block.index()).put(first + target.index()).end();
        }
      }
    }
  }

  private static void parents(Function function, DominatorTree tree, Output out) {
    for (Block block : function.blocks()) {
      Block parent = tree.parent(block);
      if (parent != null) {
        out.put(block).put(parent).end();
      }
    }
  }

  private static void intervals(Function function, DominatorTree tree, long first, Output out) {
    long symbol = out.firstBlock(function);
    for (Block block : function.blocks()) {
      int enter = tree.enter(block);
      if (enter >= 0) {
        out.put(symbol).put(first + enter).put(first + tree.exit(block)).end();
      }
      symbol++;
    }
  }

  private static void blockOrder(Function function, Output out) {
    int[] postorder = new DepthFirstSearch(successors(function)).from(0).postorder();
    for (int n = 0; n < postorder.length; n++) {
      out.put(out.firstBlock(function) + postorder[n]).put(postorder.length - 1 - n).end();
    }
  }

  /** The tree of the reachable blocks, in which one block of each endless cycle is an end too. */
  private static DominatorTree postDominators(Function function) {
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
   * for an endless loop is a latch. The components are found by Kosaraju's second pass.
   */
  private static List<Integer> ends(int[][] successors, int[] postorder) {
    int[][] predecessors = DepthFirstSearch.reversed(successors);
    // 0 stands for the unreachable nodes, and -1 for a node not yet placed.
    int[] component = new int[successors.length];
    for (int node : postorder) {
      component[node] = -1;
    }
    int[] work = new int[successors.length];
    boolean[] needsNoEnd = new boolean[postorder.length + 1];
    for (int label = postorder.length; label > 0; label--) {
      int height = 0;
      if (component[postorder[label - 1]] < 0) {
        work[height++] = postorder[label - 1];
        component[work[0]] = label;
      }
      while (height > 0) {
        for (int before : predecessors[work[--height]]) {
          if (component[before] < 0) {
            component[before] = label;
            work[height++] = before;
          } else if (component[before] != label) {
            needsNoEnd[component[before]] = true;
          }
        }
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

  private static int[][] successors(Function function) {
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

  private static void callOrder(Scope scope, Output out) {
    int[][] callees = new int[scope.globals.size()][0];
    for (Function function : scope.functions) {
      callees[function.index()] = callees(function, scope);
    }
    DepthFirstSearch search = new DepthFirstSearch(callees);
    for (Function function : scope.functions) {
      search.from(function.index());
    }
    int[] postorder = search.postorder();
    for (int n = 0; n < postorder.length; n++) {
      out.put(scope.globals.get(postorder[n])).put(postorder.length - 1 - n).end();
    }
  }

  private static int[] callees(Function function, Scope scope) {
    int[] callees = new int[function.instructionCount()];
    int count = 0;
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        Function callee = CallFacts.directCallee(instruction);
        if (callee != null && scope.hasBody(callee)) {
          callees[count++] = callee.index();
        }
      }
    }
    return Arrays.copyOf(callees, count);
  }
}
