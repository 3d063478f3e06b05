package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class DatabaseTest {
  private static final String RUNAWAY =
      """
      .decl n(x: number)
      n(0).
      n(x + 1) :- n(x).
      """;

  private static RowSource source(
      String gives, List<String> needs, BiConsumer<Database, RowSink> fill) {
    return new RowSource() {
      @Override
      public List<String> gives() {
        return List.of(gives);
      }

      @Override
      public List<String> needs(String relation) {
        return needs;
      }

      @Override
      public void fill(String relation, Database database, RowSink sink) {
        fill.accept(database, sink);
      }
    };
  }

  @Test
  void onlyWhatTheGoalNeedsIsDerivedAndOnlyOnce() {
    TextRun run =
        new TextRun(
            """
        .decl given(x: number)
        .decl twice(x: number)
        twice(2 * x) :- given(x).
        .decl thrice(x: number)
        thrice(3 * x) :- given(x).
        """);
    int[] fills = {0};
    RowSource given = source("given", List.of(), (database, sink) -> sink.add(++fills[0]));
    assertThat(run.rows("twice", given)).containsExactly("2");
    assertThat(run.database.isComplete("thrice")).isFalse();
    assertThat(run.rows("thrice", given)).containsExactly("3");
    run.database.forget(List.of("given", "twice"));
    assertThat(run.rows("twice", given)).containsExactly("4");
  }

  @Test
  void sourceRunsBetweenWhatItNeedsAndWhatNeedsIt() {
    TextRun run =
        new TextRun(
            """
        .decl seed(x: number)
        seed(x) :- x = range(0, 5).
        .decl size(n: number)
        .decl answer(n: number)
        answer(n + 1) :- size(n).
        """);
    assertThat(
            run.rows(
                "answer",
                source(
                    "size",
                    List.of("seed"),
                    (database, sink) -> sink.add(database.rows("seed").size()))))
        .containsExactly("6");
  }

  @Test
  void cycleThroughASourceIsNamed() {
    TextRun run =
        new TextRun(
            """
        .decl provided(x: number)
        .decl middle(x: number)
        middle(x) :- provided(x).
        .decl needed(x: number)
        needed(x) :- middle(x).
        """);
    assertThatThrownBy(
            () -> run.rows("needed", source("provided", List.of("needed"), (database, sink) -> {})))
        .hasMessageContaining("provided needs needed needs middle needs provided");
  }

  @Test
  void timeoutNamesTheGrowingRelation() {
    TextRun run = new TextRun(RUNAWAY, new Options(1, Duration.ofMillis(300), 0, false));
    assertThatThrownBy(() -> run.derive("n"))
        .isInstanceOf(EvaluationException.class)
        .hasMessageMatching(
            "test.dl:1:\\d+: error: the time limit of 300 ms was reached while n was growing, at \\d+ rows");
    assertThat(run.database.isComplete("n")).isFalse();
  }

  @Test
  void timeoutStopsAJoinThatEmitsNothing() {
    TextRun run =
        new TextRun(
            """
        .decl n(x: number)
        n(x) :- x = range(0, 20000).
        .decl never(x: number)
        never(a) :- n(a), n(b), n(c), a * a + b * b + c * c = -1.
        """,
            new Options(2, Duration.ofMillis(500), 0, false));
    assertThatThrownBy(() -> run.derive("never")).hasMessageContaining("time limit");
  }

  @Test
  void memoryLimitNamesTheGrowingRelation() {
    System.gc();
    long limit =
        Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() + (20 << 20);
    TextRun run =
        new TextRun(
            ".decl n(x: number)\nn(x) :- x = range(0, 900000000).",
            new Options(1, null, limit, false));
    assertThatThrownBy(() -> run.derive("n"))
        .hasMessageContaining("memory limit")
        .hasMessageContaining("while n was growing");
  }

  @Test
  void cancelledDatabaseAnswersTheNextQuestion() {
    TextRun run =
        new TextRun(
            RUNAWAY + ".decl start(x: number)\nn(x) :- start(x).\n.decl one(x: number)\none(1).");
    RowSource cancelling = source("start", List.of(), (database, sink) -> database.cancel());
    assertThatThrownBy(() -> run.derive("n", cancelling)).hasMessageContaining("cancelled");
    assertThat(run.rows("one")).containsExactly("1");
  }

  @Test
  void divisionByZeroNamesTheRule() {
    TextRun run = new TextRun(".decl n(x: number)\nn(0).\n.decl q(x: number)\nq(6 / x) :- n(x).");
    assertThatThrownBy(() -> run.derive("q"))
        .hasMessageStartingWith("test.dl:4:1: error: division by zero")
        .hasMessageEndingWith("in the rule for q");
  }

  @Test
  void guardProtectsADivisionWhateverTheJoinOrder() {
    TextRun run =
        new TextRun(
            """
        .decl n(x: number)
        n(0). n(2).
        .decl allowed(x: number, why: number)
        allowed(2, w) :- w = range(0, 500).
        .decl q(x: number, why: number)
        q(y, w) :- allowed(x, w), n(x), y = 6 / x, y > 1, w < 1.
        """);
    assertThat(run.rows("q")).containsExactly("3 0");
  }

  @Test
  void choiceKeepsOneRowForEachKey() {
    TextRun run =
        new TextRun(
            """
        .decl pair(a: number, b: number) choice-domain a, b
        pair(a, b) :- a = range(0, 50), b = range(0, 50).
        """);
    List<String> rows = run.rows("pair");
    assertThat(rows).hasSize(50);
    assertThat(rows.stream().map(row -> row.split(" ")[0])).doesNotHaveDuplicates();
    assertThat(rows.stream().map(row -> row.split(" ")[1])).doesNotHaveDuplicates();
  }

  @Test
  void subsumptionEndsARecursionThatWouldNotEndWithoutIt() {
    TextRun run =
        new TextRun(
            """
        .decl edge(a: number, b: number, length: number)
        edge(n, (n + 1) % 3000, 1), edge(n, (n + 2) % 3000, 5) :- n = range(0, 3000).
        .decl distance(n: number, length: number)
        distance(0, 0).
        distance(b, d + w) :- distance(a, d), edge(a, b, w).
        distance(n, far) <= distance(n, near) :- near <= far.
        """);
    assertThat(run.rows("distance"))
        .hasSize(3000)
        .allMatch(row -> row.split(" ")[0].equals(row.split(" ")[1]));
  }

  @Test
  void equivalenceClassIsNotStoredPairByPair() {
    TextRun run =
        new TextRun(
            ".decl same(a: number, b: number) eqrel\nsame(n, n + 1) :- n = range(0, 99999).");
    assertThat(run.derive("same").size()).isEqualTo(10_000_000_000L);
  }

  @Test
  void sizeLimitEndsARecursion() {
    assertThat(new TextRun(RUNAWAY + ".limitsize n(n=40)").rows("n")).hasSize(40);
  }

  @Test
  void rangeEndsInsteadOfWrapping() {
    TextRun run =
        new TextRun(
            ".decl n(x: number)\nn(x) :- x = range(9223372036854775800, 9223372036854775807, 5).");
    assertThat(run.rows("n")).containsExactly("9223372036854775800", "9223372036854775805");
  }

  @Test
  void aggregatesThatReuseALocalNameKeepTheirValuesApart() {
    TextRun run =
        new TextRun(
            """
        .decl n(x: number)
        n(x) :- x = range(0, 4).
        .decl sums(a: number, b: number, c: number)
        sums(a, b, c) :- n(a), b = sum x : { n(y), x = a }, c = sum x : { n(x), x > a }.
        """);
    assertThat(run.rows("sums")).containsExactlyInAnyOrder("0 0 6", "1 4 5", "2 8 3", "3 12 0");
  }

  @Test
  void textThatIsOnlyComparedCountsBytes() {
    TextRun run =
        new TextRun(
            """
        .decl word(n: number, w: symbol)
        word(1, "abé"). word(2, "éab"). word(3, "ab").
        .decl starts(n: number, length: number)
        starts(n, strlen(w)) :- word(n, w), substr(w, 0, 2) = "ab", cat(w, "c") != "abc".
        starts(n, 0) :- word(n, w), substr(w, 2, 2) = "ab".
        """);
    assertThat(run.rows("starts")).containsExactlyInAnyOrder("1 4", "2 0");
  }
}
