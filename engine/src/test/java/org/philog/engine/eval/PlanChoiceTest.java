package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What the planner picks, as the profile prints it. */
class PlanChoiceTest {
  private static final String GRAPH =
      """
      .decl edge(a: number, b: number)
      edge(n, (n * n + k * 37) % 400) :- n = range(0, 400), k = range(0, 12).
      """;

  @Test
  void productInTheWrittenOrderIsAvoided() {
    TextRun run =
        new TextRun(
            GRAPH
                + """
        .decl start(a: number)
        start(7).
        .decl far(a: number, d: number)
        far(a, d) :- edge(c, d), edge(a, b), edge(b, c), start(a).
        """);
    assertThat(run.plans("far"))
        .containsSubsequence(
            "scan start(a)", "probe edge(=a, b)", "probe edge(=b, c)", "probe edge(=c, d)");
  }

  @Test
  void columnThatPassesThroughMovesAsSets() {
    TextRun run =
        new TextRun(
            GRAPH
                + """
        .decl path(a: number, b: number)
        path(a, b) :- edge(a, b).
        path(a, c) :- path(a, b), edge(b, c).
        """);
    assertThat(run.plans("path"))
        .contains(
            "scan delta path({a}1, b)\nprobe edge(=b, c)\nemit {a}1 under (c)",
            "path, as sets of column 0");
  }

  @Test
  void columnThatReturnsToItsOwnRelationBeatsOneFromAnother() {
    TextRun run =
        new TextRun(
            GRAPH
                + """
        .decl link(from: number, to: number)
        link(from, to) :- edge(from, to), holds(_, from).
        .decl holds(value: number, holder: number)
        holds(a, b) :- edge(a, b).
        holds(value, to) :- holds(value, from), link(from, to).
        """);
    assertThat(run.plans("holds")).contains("holds, as sets of column 0");
  }

  @Test
  void countOfASetIsItsSize() {
    TextRun run =
        new TextRun(
            GRAPH
                + """
        .decl path(a: number, b: number)
        path(a, b) :- edge(a, b).
        path(a, c) :- path(a, b), edge(b, c).
        .decl counted(b: number, n: number)
        counted(b, n) :- edge(_, b), n = count : { path(_, b) }.
        .decl total(n: number)
        total(t) :- t = sum n : { counted(_, n) }.
        """);
    assertThat(run.plans("total")).contains("size of");
    assertThat(run.rows("total")).containsExactly(Long.toString(run.derive("path").size()));
  }

  @Test
  void newRowsThatOnlyARecordLinksAreNotPairedWithEveryRow() {
    TextRun run =
        new TextRun(
            """
        .type Tree = Leaf {n: number} | Sum {left: Tree, right: Tree}
        .decl tree(t: Tree)
        tree($Leaf(n)), tree($Sum($Leaf(n), $Leaf(n / 2))) :- n = range(0, 3000).
        .decl value(t: Tree, n: number)
        value($Leaf(n), n) :- tree($Leaf(n)).
        value(t, a + b) :- tree(t), t = $Sum(l, r), value(l, a), value(r, b).
        """);
    assertThat(run.plans("value")).doesNotContain("scan delta");
    assertThat(run.derive("value").size()).isEqualTo(6000);
  }

  @Test
  void negationOfAPassingColumnSubtractsSets() {
    TextRun run =
        new TextRun(
            """
        .decl killed(at: number, variable: number)
        killed(n, n % 50) :- n = range(0, 10000).
        .decl live(at: number, variable: number)
        live(n + 1, v) :- killed(n, v).
        live(n + 1, v) :- live(n, v), !killed(n, v), n < 10000.
        """);
    assertThat(run.plans("live")).contains(" without ");
    // Each variable lives for 50 steps, and the last 49 reach the end sooner.
    assertThat(run.derive("live").size()).isEqualTo(10000 * 50 - 49 * 50 / 2);
  }

  @Test
  void independentPartOfARuleIsGatheredOnce() {
    TextRun run =
        new TextRun(
            GRAPH
                + """
        .decl same(a: number, b: number)
        same(x, y) :- edge(p, x), edge(p, y).
        same(x, y) :- same(a, b), edge(a, x), edge(b, y).
        """);
    assertThat(run.plans("same")).contains("gather {y}");
  }

  @Test
  void cyclicJoinIntersectsSets() {
    TextRun run =
        new TextRun(
            GRAPH
                + """
        .decl triangle(a: number, b: number, c: number)
        triangle(a, b, c) :- edge(a, b), edge(b, c), edge(a, c).
        """);
    assertThat(run.plans("triangle")).containsPattern("let \\S+ = \\S+ and \\S+");
  }

  @Test
  void intervalJoinSearchesASortedIndex() {
    TextRun run =
        new TextRun(
            """
        .decl point(x: float)
        point(x) :- x = range(-100.0, 100.0).
        .decl near(x: float, y: float)
        near(x, y) :- point(x), point(y), x - 1.5 < y, y < x + 1.5.
        """);
    assertThat(run.plans("near")).contains("sorted by column 0 from");
    assertThat(run.derive("near").size()).isEqualTo(3 * 200 - 2);
  }
}
