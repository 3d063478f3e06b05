package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Inputs on which a plan could be a disaster. Work is counted in steps, never in time. */
class RobustPlanTest {
  private static final Pattern ENTRY =
      Pattern.compile("(?m)^ *[0-9.]+ +\\d+ +(\\d+) +(\\d+)  \\S+ ([^ ,\\n]+)");

  private static long total(TextRun run, String relation, int group) {
    run.derive(relation);
    return ENTRY
        .matcher(run.database.profile())
        .results()
        .filter(entry -> entry.group(3).equals(relation))
        .mapToLong(entry -> Long.parseLong(entry.group(group)))
        .sum();
  }

  private static long steps(TextRun run, String relation) {
    return total(run, relation, 2);
  }

  @Test
  void equalityBeatsARangeThoughOtherKeysAreHeavy() {
    TextRun run =
        new TextRun(
            """
        .decl owner(item: number, o: number)
        .decl place(item: number, at: number)
        owner(i, i / 8), place(i, i % 8) :- i = range(0, 40000).
        owner(i, -1), place(i, i) :- i = range(40000, 70000).
        .decl window(o: number, low: number, high: number)
        window(o, 1, 5) :- o = range(0, 1000).
        .decl inside(o: number, item: number)
        inside(o, i) :- window(o, low, high), owner(i, o), place(i, p), low <= p, p < high.
        """);
    assertThat(steps(run, "inside")).isBetween(4000L, 300_000L);
    assertThat(run.derive("inside").size()).isEqualTo(4000);
  }

  /** The product hides from the samples that every key asked for is the heavy one. */
  @Test
  void planThatOverrunsIsDropped() {
    TextRun run =
        new TextRun(
            """
        .decl hub(a: number, h: number)
        hub(a, 0) :- a = range(0, 30000).
        .decl spoke(h: number, b: number)
        spoke(0, b) :- b = range(0, 500).
        spoke(h, h) :- h = range(1, 100000).
        .decl near(a: number, b: number)
        near(-1, 0).
        near(a, k) :- a = range(0, 30000), k = range(0, 20).
        .decl found(a: number, b: number)
        found(a, b) :- hub(a, h), spoke(h * 2, b), near(a, b).
        """,
            new Options(1, null, 0, true));
    assertThat(run.plans("found")).contains("plans dropped: 1");
    // Going on through the hub would make 15 million bindings.
    assertThat(steps(run, "found")).isLessThan(5_000_000);
    assertThat(run.derive("found").size()).isEqualTo(600_000);
  }

  @Test
  void columnWithOneValueIsNeverTheSetColumn() {
    TextRun run =
        new TextRun(
            """
        .decl copy(c: number, to: number, from: number)
        copy(0, (v * 7 + 1) % 300, v), copy(0, (v + 1) % 300, v) :- v = range(0, 300).
        .decl holds(oc: number, o: number, c: number, v: number)
        holds(0, v, 0, v) :- v = range(0, 300).
        holds(oc, o, c, to) :- copy(c, to, from), holds(oc, o, c, from).
        """);
    assertThat(run.plans("holds")).contains("holds, as sets of column 1");
    assertThat(run.derive("holds").size()).isEqualTo(90_000);
  }

  @Test
  void setsThatStaySmallGiveWayToAnotherColumn() {
    TextRun run =
        new TextRun(
            """
        .decl r(a: number, b: number, n: number)
        r(n % 2, 0, n) :- n = range(0, 10000).
        r(a, b, n + 1) :- r(a, b, n), n % 10000 < 3.
        r(a, b + 1, n) :- r(a, b, n), b < 60.
        r(a, b, n + 10000) :- r(a, b, n), n < 5.
        """);
    assertThat(run.plans("r")).contains("r, as sets of column 1");
  }

  @Test
  void lookUpsInAnEquivalenceNeverSpellOutItsPairs() {
    TextRun run =
        new TextRun(
            """
        .decl same(a: number, b: number) eqrel
        same(i, i % 3) :- i = range(0, 90000).
        .decl found(a: number, b: number)
        found(a, b) :- a = range(0, 100), same(a, b), b < a.
        """);
    assertThat(run.derive("found").size()).isEqualTo(34 * 33 / 2 + 33 * 32);
    assertThat(run.derive("same").size()).isEqualTo(3L * 30000 * 30000);
  }

  @Test
  void longBodyIsPlannedAndItsRepeatsAreSkipped() {
    String atoms =
        IntStream.range(0, 300)
            .mapToObj(n -> "e(x%d, x%d)".formatted(n, n + 1))
            .collect(Collectors.joining(", "));
    TextRun run =
        new TextRun(
            """
        .decl e(a: number, b: number)
        e(n, (n + 1) % 10), e(n, (n + 3) % 10) :- n = range(0, 10).
        .decl far(a: number, b: number)
        far(x0, x300) :- """
                + atoms
                + ".",
            new Options(1, Duration.ofMinutes(2), 0, true));
    // Each step changes the parity, so 300 of them keep it.
    assertThat(run.derive("far").size()).isEqualTo(50);
  }

  @Test
  void roundRunsOnlyTheRulesThatWantItsNewRows() {
    String rules =
        IntStream.range(0, 500)
            .mapToObj(n -> "at(%d, x + 1) :- at(s, x), s = %d.\n".formatted(n + 1, n))
            .collect(Collectors.joining());
    TextRun run = new TextRun(".decl at(state: number, x: number)\nat(0, 0).\n" + rules);
    assertThat(total(run, "at", 1)).isEqualTo(500);
    assertThat(run.rows("at")).hasSize(501).contains("500 500");
  }

  @Test
  void threadsThatBuildNestedRecordsAgreeOnTheirNumbers() {
    TextRun run =
        new TextRun(
            """
        .type Pair = [a: number, b: number]
        .type Nest = [p: Pair, q: Pair]
        .decl n(x: number)
        n(x) :- x = range(0, 600).
        .decl nest(r: Nest)
        nest([[x % 300, y], [y % 5, 0]]) :- n(x), n(y).
        nest(r) :- n(x), n(y), p = [x % 300, y], r = [p, [y % 5, 0]], r != nil.
        """,
            new Options(4, null, 0, false));
    assertThat(run.derive("nest").size()).isEqualTo(300 * 600);
  }
}
