package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.value.Values;

/** Sweeps give the rows that rounds alone give. */
class SweepTest {
  private static final List<String> RELATIONS = List.of("live", "other", "pair");

  /**
   * Each may join the data-flow rule's stratum, and reads or writes its relation in another way.
   */
  private static final List<String> EXTRA_RULES =
      List.of(
          "live(n, v) :- live(m, v), next(m, n), uses(n, v).",
          "live(n, v) :- live(m, v), next(n, m), other(n, v).",
          "live(n, v + 1) :- live(n, v), defines(n, v), v < 70.",
          "live(n, v) :- live(m, v), live(n, 3), next(m, n), m % 17 = 0.",
          "live(n + 1000, v) :- live(n, v), n % 9 = 0, n < 2000.",
          "other(n, v) :- live(m, v), next(m, n). live(n, v) :- other(n, v), n % 5 = 0.",
          "pair(v, w) :- live(n, v), live(w, n). live(w, v) :- pair(v, w), v = 2.");

  private static String program(Random random) {
    StringBuilder text =
        new StringBuilder(
            """
            .decl next, uses, defines, live, other, pair(a: number, b: number)
            live(n, v) :- uses(n, v).
            live(n, v) :- live(m, v), next(n, m), !defines(n, v).
            other(n, v) :- uses(v, n).
            """);
    int nodes = 40 + random.nextInt(100);
    int step = random.nextBoolean() ? 1 : -1;
    for (int node = 0; node < nodes; node++) {
      text.append("next(%d, %d).\n".formatted(node, node + step));
      if (random.nextInt(6) == 0) {
        text.append("next(%d, %d).\n".formatted(node, random.nextInt(nodes)));
      }
      text.append("uses(%d, %d).\n".formatted(node, random.nextInt(70)));
      text.append("defines(%d, %d).\n".formatted(node, random.nextInt(70)));
    }
    for (String rule : EXTRA_RULES) {
      text.append(random.nextInt(3) == 0 ? rule + "\n" : "");
    }
    return text.toString();
  }

  private static Database derive(String program, int threads, int roundsBeforeSweep) {
    Thresholds thresholds = new Thresholds(256, 4, -1, 0, roundsBeforeSweep, 0, 0);
    Database database = new Database(new Values(), new Options(threads, null, 0, true), thresholds);
    database.derive(
        new ProgramCompiler().text("test.dl", program).compile().link(List.of(), RELATIONS),
        List.of(),
        RELATIONS);
    return database;
  }

  private static List<String> rows(Database database) {
    List<String> rows = new ArrayList<>();
    for (String relation : RELATIONS) {
      database.rows(relation).forEach(row -> rows.add(relation + Arrays.toString(row)));
      rows.add(relation + " " + database.rows(relation).size());
    }
    rows.sort(null);
    return rows;
  }

  @Test
  void randomDataFlowProgramsAgree() {
    int swept = 0;
    for (int seed = 0; seed < 60; seed++) {
      String program = program(new Random(seed));
      Database database = derive(program, 1 + seed % 3, seed % 2);
      assertThat(rows(database))
          .as("seed %d", seed)
          .isEqualTo(rows(derive(program, 1, Integer.MAX_VALUE)));
      swept += database.profile().contains("as sweeps") ? 1 : 0;
    }
    assertThat(swept).as("programs that were swept").isGreaterThan(30);
  }

  @Test
  void aSizeLimitStopsAtTheSameRound() {
    String program = program(new Random(1)) + ".limitsize live(n=1500)";
    assertThat(rows(derive(program, 1, 0))).isEqualTo(rows(derive(program, 1, Integer.MAX_VALUE)));
  }
}
