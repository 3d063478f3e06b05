package org.philog.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.text.IrReader;

class FrequenciesTest {
  private static final int BLOCKS = 9;
  private static final int CALLS = 200;

  /** Walks random graphs, irreducible ones too, and hands the edge counts over as a profile. */
  @Test
  void aProfileGivesBackHowOftenEachBlockRan() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      int[] jump = random.ints(BLOCKS, 1, BLOCKS + 1).toArray();
      long[][] taken = new long[BLOCKS][2];
      for (int call = 0; call < CALLS; call++) {
        for (int at = 0; at < BLOCKS; ) {
          int way = random.nextInt(3) == 0 ? 1 : 0;
          taken[at][way]++;
          at = way == 0 ? at + 1 : jump[at];
        }
      }
      Analysis analysis = Analysis.of(IrReader.parse(module(jump, taken, seed % 2)));
      for (Row row : analysis.relation("block_frequency")) {
        int block = row.block(0).index();
        double ran = block == BLOCKS ? CALLS : (double) taken[block][0] + taken[block][1];
        assertThat(row.real(1) * CALLS)
            .as("seed %d, %s", seed, row)
            .isCloseTo(ran, withinPercentage(2));
      }
    }
  }

  private static String module(int[] jump, long[][] taken, int padding) {
    StringBuilder text = new StringBuilder().append("define void @f(i1 %c) !prof !99 {\n");
    StringBuilder weights = new StringBuilder();
    for (int b = 0; b < BLOCKS; b++) {
      text.append(
          "b%d: br i1 %%c, label %%b%d, label %%b%d, !prof !%d\n".formatted(b, b + 1, jump[b], b));
      weights.append(
          "!%d = !{!\"branch_weights\", i32 %d, i32 %d}\n"
              .formatted(b, taken[b][0] + padding, taken[b][1] + padding));
    }
    return text
        + "b%d: ret void\n}\n!99 = !{!\"function_entry_count\", i64 %d}\n".formatted(BLOCKS, CALLS)
        + weights;
  }
}
