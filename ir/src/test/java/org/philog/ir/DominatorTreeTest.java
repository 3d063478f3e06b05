package org.philog.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.philog.ir.text.IrReader;
import org.philog.ir.verify.Verifier;

class DominatorTreeTest {
  /** The blocks reached from the entry on paths that avoid one block. */
  private static Set<Block> reached(Block from, Block avoided) {
    Set<Block> seen = new HashSet<>();
    ArrayDeque<Block> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      Block block = pending.remove();
      if (block != avoided && seen.add(block)) {
        pending.addAll(block.successors());
      }
    }
    return seen;
  }

  private static boolean exits(Block from, Block avoided) {
    return reached(from, avoided).stream().anyMatch(block -> block.successors().isEmpty());
  }

  @Test
  void agreesWithTheDefinitionsOnRandomGraphs() {
    for (int seed = 0; seed < 200; seed++) {
      Function function = Samples.randomGraph(new Random(seed), 2 + seed % 14);
      DominatorTree tree = DominatorTree.of(function);
      DominatorTree post = DominatorTree.postDominators(function);
      Map<Block, List<Block>> frontiers = tree.frontiers();
      for (Block a : function.blocks()) {
        for (Block b : function.blocks()) {
          boolean dominates =
              reached(function.entry(), null).contains(b)
                  && !reached(function.entry(), a).contains(b);
          assertThat(tree.dominates(a, b))
              .as("seed %d: %s over %s", seed, a, b)
              .isEqualTo(dominates);
          assertThat(post.dominates(a, b))
              .as("seed %d: %s after %s", seed, a, b)
              .isEqualTo(exits(b, null) && !exits(b, a));
          boolean inFrontier =
              b.predecessors().stream().anyMatch(from -> tree.dominates(a, from))
                  && (a == b || !dominates);
          assertThat(frontiers.getOrDefault(a, List.of()).contains(b))
              .as("seed %d", seed)
              .isEqualTo(inFrontier);
          assertThat(tree.children(a).contains(b))
              .as("seed %d", seed)
              .isEqualTo(tree.parent(b) == a);
        }
      }
    }
  }

  @Test
  void aChainOfTwoHundredThousandBlocksNeedsNoStack() {
    int size = 200_000;
    StringBuilder text = new StringBuilder().append("define void @f(i1 %c) {\nbr label %b0\n");
    for (int i = 0; i < size; i++) {
      text.append("b" + i + ": br i1 %c, label %b" + (i + 1) + ", label %b0\n");
    }
    IrModule module = IrReader.parse(text + "b" + size + ": ret void }");
    Verifier.check(module);
    Function function = module.function("f");
    assertThat(DominatorTree.of(function).depth(function.blocks().get(size + 1)))
        .isEqualTo(size + 1);
    assertThat(DominatorTree.postDominators(function).depth(function.entry())).isEqualTo(size + 1);
  }
}
