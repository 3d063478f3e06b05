package org.philog.extractor;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
        "dom_frontier",
        "dominator_interval",
        "dominator_place",
        "post_dominator_place",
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
    Trees kept = scope.kept(Trees.class);
    Trees trees = kept != null ? kept : scope.keep(new Trees());
    for (Function function : scope.functions) {
      // Blocks are numbered from 0 across the module, whichever functions are listed.
      long first = out.firstBlock(function) - scope.globals.size();
      switch (relation) {
        case "cfg_edge" -> edges(function, out);
        case "block_order" -> blockOrder(function, out);
        case "idom" -> parents(function, trees.dominators(function), out);
        case "dom_frontier" -> frontiers(function, trees.dominators(function), out);
        case "ipdom" -> parents(function, trees.postDominators(function), out);
        case "dominator_interval" -> intervals(function, trees.dominators(function), first, out);
        case "post_dominator_interval" ->
            intervals(function, trees.postDominators(function), first, out);
        case "dominator_place" -> places(function, trees.dominators(function), first, out);
        case "post_dominator_place" -> places(function, trees.postDominators(function), first, out);
        default -> throw new AssertionError(relation);
      }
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

  private static void frontiers(Function function, DominatorTree tree, Output out) {
    Map<Block, List<Block>> frontiers = tree.frontiers();
    for (Block block : function.blocks()) {
      for (Block join : frontiers.getOrDefault(block, List.of())) {
        out.put(block).put(join).end();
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

  private static void places(Function function, DominatorTree tree, long first, Output out) {
    for (Block block : function.blocks()) {
      if (tree.contains(block)) {
        out.put(block).put(first + tree.enter(block)).put(first).end();
      }
    }
  }

  private static void blockOrder(Function function, Output out) {
    int[] postorder = new DepthFirstSearch(Trees.successors(function)).from(0).postorder();
    for (int n = 0; n < postorder.length; n++) {
      out.put(out.firstBlock(function) + postorder[n]).put(postorder.length - 1 - n).end();
    }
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
