package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.core.Program;
import org.philog.engine.table.Dominance;

/** Subsumptions that turn rows away on arrival give the rows of those that are run as rules. */
class SubsumptionTest {
  private static final List<String> TESTS =
      List.of("%s2 < %s1", "%s2 <= %s1", "%s1 < %s2", "%s1 <= %s2", "%s1 = %s2", "true");

  private static final String ROUTES =
      """
      .decl edge(from: number, to: number, a: number, b: number)
      edge(n, (n * n + k * %d) %% 23, 1 + (n * 7 + k) %% 5, 1 + (n + k * k) %% 4) :- n = range(0, 23), k = range(0, 4).
      .decl yes(n: number)
      yes(0).
      .decl route(n: number, a: number, b: number)
      route(0, 0, 0).
      route(m, a + x, b + y) :- route(n, a, b), edge(n, m, x, y), a < 40, b < 30.
      .decl seen(n: number)
      seen(n) :- route(n, _, _).
      route(n, 50, 50) :- seen(n), route(n, 3, 3).
      """;

  @Test
  void randomOrdersKeepTheSameRowsEitherWay() {
    int onArrival = 0;
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<String> bodies = new ArrayList<>();
      for (int count = random.nextInt(2); count >= 0; count--) {
        bodies.add(test(random, "a") + ", " + test(random, "b"));
      }
      String direct = program(seed, bodies, "");
      if (dominanceOf(direct) != null) {
        onArrival++;
        // An atom in the body makes it a rule.
        assertThat(new TextRun(direct).rows("route"))
            .as("%s", bodies)
            .containsExactlyInAnyOrderElementsOf(
                new TextRun(program(seed, bodies, ", yes(0)")).rows("route"));
      }
    }
    assertThat(onArrival).isGreaterThan(50);
  }

  @Test
  void rowsThatDominateEachOtherAreNoOrder() {
    assertThat(dominanceOf(program(1, List.of("a2 <= a1"), ""))).isNull();
    assertThat(dominanceOf(program(1, List.of("a2 < a1", "b2 < b1"), ""))).isNull();
    assertThat(dominanceOf(program(1, List.of("a2 < a1", "a2 = a1, b2 < b1"), ""))).isNotNull();
  }

  @Test
  void dominatedRowsAreNeverStored() {
    TextRun run =
        new TextRun(
            """
        .decl span(k: number, low: number, high: float)
        span(k, 999 - n, to_float(n)) :- k = range(0, 50), n = range(0, 1000).
        span(k, a, b) <= span(k, c, d) :- c <= a, b <= d.
        """);
    assertThat(run.plans("span")).containsPattern("[0-9.]+ +50 +1 +\\d+ +test.dl:2:1 span");
    assertThat(run.derive("span").size()).isEqualTo(50);
  }

  @Test
  void manyImprovementsLeaveTheBestOfEachKey() {
    TextRun run =
        new TextRun(
            """
        .decl best(k: number, n: number)
        best(k, 40) :- k = range(0, 3000).
        best(k, n - 1) :- best(k, n), n > k % 7.
        best(k, a) <= best(k, b) :- b < a.
        .decl wrong(k: number)
        wrong(k) :- k = range(0, 3000), !best(k, k % 7).
        """);
    assertThat(run.rows("wrong")).isEmpty();
    assertThat(run.derive("best").size()).isEqualTo(3000);
  }

  private static String test(Random random, String column) {
    return TESTS.get(random.nextInt(TESTS.size())).replace("%s", column);
  }

  private static String program(int seed, List<String> bodies, String more) {
    StringBuilder text = new StringBuilder(ROUTES.formatted(seed));
    for (String body : bodies) {
      text.append("route(n, a1, b1) <= route(n, a2, b2) :- ")
          .append(body)
          .append(more)
          .append(".\n");
    }
    return text.toString();
  }

  private static @Nullable Dominance dominanceOf(String text) {
    Program program =
        new ProgramCompiler().text("test.dl", text).compile().link(List.of(), List.of("route"));
    return Definition.allIn(program).get("route").dominance();
  }
}
