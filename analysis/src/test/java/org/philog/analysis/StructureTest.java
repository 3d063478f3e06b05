package org.philog.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.engine.schema.Declaration;
import org.philog.ir.text.IrReader;

/** The structural rules on random graphs, against their definitions, and on huge ones. */
class StructureTest {
  private static final List<String> FILES = List.of("textbook_dominance.dl", "invariants.dl");

  @Test
  void randomGraphsBreakNoInvariant() {
    long seed = 20_240_611;
    Random random = new Random(seed);
    int functions = 400;
    StringBuilder text = new StringBuilder();
    for (int n = 0; n < functions; n++) {
      text.append("define void @f").append(n).append("(i32 %x) {\nentry:\n");
      for (int calls = random.nextInt(3); calls > 0; calls--) {
        text.append("  call void @f").append(n / 10 * 10 + random.nextInt(10)).append("(i32 0)\n");
      }
      appendRandomBlocks(text, random);
    }
    Analysis analysis = Analysis.of(IrReader.parse(text.toString()));
    List<String> invariants =
        Analyzer.library().declarations().stream()
            .filter(relation -> relation.shortName().startsWith("violation_"))
            .filter(relation -> FILES.stream().anyMatch(relation.location().toString()::contains))
            .map(Declaration::name)
            .toList();
    assertThat(invariants).contains("philog.violation_dominance", "philog.violation_loop_nesting");
    for (String invariant : invariants) {
      assertThat(analysis.relation(invariant)).as("%s with seed %d", invariant, seed).isEmpty();
    }
    for (String goal :
        List.of(
            "loop_depth(_, 4)", "irreducible_edge(_, _)", "recursive(_)", "unreachable_block(_)")) {
      assertThat(analysis.query(goal)).as("the graphs exercise %s", goal).isNotEmpty();
    }
  }

  /** Mostly forward edges to near blocks, so that loops nest as well as tangle. */
  private static void appendRandomBlocks(StringBuilder text, Random random) {
    int blocks = 1 + random.nextInt(24);
    text.append("  br label %b0\n");
    for (int block = 0; block < blocks; block++) {
      text.append('b').append(block).append(":\n");
      if (random.nextInt(12) == 0 || (block == blocks - 1 && random.nextBoolean())) {
        text.append("  ret void\n");
        continue;
      }
      int next = Math.min(blocks - 1, block + 1 + random.nextInt(5) / 4);
      text.append("  switch i32 %x, label %b").append(next).append(" [");
      for (int extra = random.nextInt(5) / 2; extra > 0; extra--) {
        int target = random.nextInt(Math.min(blocks, block + 4));
        text.append(" i32 ").append(extra).append(", label %b").append(target);
      }
      text.append(" ]\n");
    }
    text.append("}\n");
  }

  @Test
  void aFunctionOf200000BlocksIsAnswered() {
    int blocks = 200_000;
    StringBuilder text = new StringBuilder();
    text.append("define void @f(i1 %c) {\nentry:\n  br label %b0\n");
    for (int block = 0; block < blocks; block++) {
      int back = block == blocks - 1 ? 0 : block % 4 == 3 ? block - 1 : block + 1;
      text.append(
          "b%d:\n  br i1 %%c, label %%b%d, label %%b%d\n".formatted(block, back, block + 1));
    }
    text.append('b').append(blocks).append(":\n  ret void\n}\n");
    Analysis analysis = Analysis.of(IrReader.parse(text.toString()));
    assertThat(analysis.query("loop_depth(l, 2)")).hasSize(blocks / 4 - 1);
    assertThat(analysis.query("dominates(\"@f:%b1\", b)")).hasSize(blocks);
    assertThat(analysis.query("post_dominates(\"@f:%b9\", b)")).hasSize(11);
    assertThat(analysis.relation("live_in")).hasSize(blocks + 1);
    assertThat(analysis.query("control_dependent(\"@f:%b2\", decider)")).hasSize(2);
  }

  @Test
  void aNestOf20000LoopsIsAnswered() {
    int depth = 20_000;
    StringBuilder text = new StringBuilder();
    text.append("define void @f(i1 %c) {\nentry:\n  br label %head1\n");
    for (int n = 1; n <= depth; n++) {
      String inner = n == depth ? "latch" + n : "head" + (n + 1);
      text.append("head%d:\n  br label %%%s\n".formatted(n, inner));
      text.append(
          "latch%1$d:\n  br i1 %%c, label %%head%1$d, label %%latch%2$d\n".formatted(n, n - 1));
    }
    Analysis analysis = Analysis.of(IrReader.parse(text + "latch0:\n  ret void\n}\n"));
    assertThat(analysis.query("block_depth(b, 12345)").sorted())
        .map(Row::toString)
        .containsExactly("@f:%head12345", "@f:%latch12345");
    assertThat(analysis.relation("simple_loop")).hasSize(depth);
  }
}
