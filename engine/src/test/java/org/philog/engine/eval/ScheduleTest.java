package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.value.Values;

/** Strata and rules that run side by side give what one thread gives. */
class ScheduleTest {
  /** Other threads join at once. */
  private static final Thresholds EAGER = new Thresholds(64, 1, -1, 0, 3, 1000, 1000);

  private static final String CHAINS =
      IntStream.range(0, 40)
          .mapToObj(
              n ->
                  """
      .decl a%1$d(x: number, y: number)
      .decl b%1$d(x: number, y: number)
      a%1$d(x, x) :- x = range(0, 20).
      b%1$d(x, y + 1) :- a%1$d(x, y), y < 40.
      a%1$d(x, y) :- b%1$d(x, y), y != %1$d + 20.
      """
                      .formatted(n))
          .collect(Collectors.joining());

  private static Database derive(String text, int threads, String... more) {
    List<String> wanted = new ArrayList<>(List.of(more));
    IntStream.range(0, 40).forEach(n -> wanted.add(n % wanted.size(), "a" + n));
    Database database = new Database(new Values(), new Options(threads, null, 0, false), EAGER);
    database.derive(
        new ProgramCompiler().text("test.dl", CHAINS + text).compile().link(List.of(), wanted),
        List.of(),
        wanted);
    return database;
  }

  private static Set<List<Long>> rows(Database database, String relation) {
    Set<List<Long>> rows = new HashSet<>();
    database.rows(relation).forEach(row -> rows.add(Arrays.stream(row).boxed().toList()));
    return rows;
  }

  @Test
  void eachStratumIsCompleteBeforeItsUsersStart() {
    Database database =
        derive(
            """
        .decl missing(x: number, y: number)
        missing(x, y) :- a39(x, y), !a3(x, y).
        """,
            4,
            "missing");
    for (int n = 0; n < 40; n++) {
      assertThat(database.rows("a" + n).size()).isEqualTo(20L * Math.min(n + 20, 41) - 190);
    }
    assertThat(database.rows("missing").size()).isEqualTo(20 * (41 - 23));
  }

  @Test
  void iterationCountsOnlyItsOwnStratum() {
    Database database =
        derive(
            """
        .decl step(n: number, iteration: unsigned)
        step(0, 0).
        step(n + 1, recursive_iteration_cnt()) :- step(n, _), n < 2000.
        """,
            4,
            "step");
    assertThat(rows(database, "step")).hasSize(2001).allMatch(row -> row.get(0).equals(row.get(1)));
  }

  @Test
  void firstFailureIsReportedAndNotTheStopThatItCauses() {
    assertThatThrownBy(
            () ->
                derive(
                    """
        .decl lengthy(n: number)
        lengthy(0).
        lengthy(n + 1) :- lengthy(n), n < 100000.
        .decl broken(n: number)
        broken(1 / (x - y)) :- a0(x, y).
        """,
                    4,
                    "broken",
                    "lengthy"))
        .hasMessageContaining("division by zero in the rule for broken");
  }
}
