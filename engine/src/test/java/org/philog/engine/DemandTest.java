package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Options;
import org.philog.engine.value.Values;

/** What demand derives, and what it leaves alone. The chain is far too long to close whole. */
class DemandTest {
  private static final String CHAIN =
      """
      .decl link(a: number, b: number) link(i, i + 1) :- i = range(0, 100000).
      .decl reach(a: number, b: number)
      reach(a, b) :- link(a, b).
      reach(a, c) :- reach(a, b), link(b, c).
      """;
  private static final String SHORT_CHAIN = CHAIN.replace("100000", "9");
  private static final String ALL = ".pragma \"magic-transform\" \"*\"\n";

  private final Database database =
      new Database(new Values(), new Options(1, null, 1L << 30, true));

  private List<String> ask(String rules, String goal) {
    CompiledProgram program = new ProgramCompiler().text("t.dl", rules).goal(goal).compile();
    return Programs.rows(program, program.goal(), database, List.of(), Backend.EMBEDDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      reach(99999, b)                                          | 100000
      reach(a, 1)                                              | 0
      a = 99990 + 9, reach(a, b)                               | 99999 100000
      link(99998, a), reach(a, b)                              | 99999 100000
      n = count : reach(99990, _)                              | 10
      reach(99997, b), !reach(b, _)                            | 100000
      reach(99990, b), n = count : reach(b, _), n = 3          | 99997 3
      a = range(99999, 100005), reach(a, b)                    | 99999 100000
      start(a), reach(a, b)                                    | 99999 100000
      """)
  void constantsStartADemandUnasked(String goal, String row) {
    assertThat(ask(CHAIN + ".decl start(a: number) start(99999).", goal)).containsExactly(row);
    assertThat(database.isComplete("reach")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {ALL, ".pragma \"magic-transform\" \"link, reach\"", "magic"})
  void aProgramThatAsksGetsDemandFromAnyAtom(String asking) {
    String rules =
        asking.equals("magic")
            ? CHAIN.replace("reach(a: number, b: number)", "reach(a: number, b: number) magic")
            : asking + CHAIN;
    assertThat(
            ask(
                rules + ".decl late(a: number) late(a) :- link(a, _), a > 99998.",
                "late(a), reach(a, b)"))
        .containsExactly("99999 100000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ALL + ".pragma \"magic-transform-exclude\" \"reach\"",
        ".pragma \"magic-transform\" \"link\"",
        "no_magic"
      })
  void anExcludedRelationIsWhole(String excluding) {
    String rules =
        excluding.equals("no_magic")
            ? SHORT_CHAIN.replace(
                "reach(a: number, b: number)", "reach(a: number, b: number) no_magic")
            : excluding + SHORT_CHAIN;
    assertThat(ask(rules, "reach(8, b)")).containsExactly("9");
    assertThat(database.rows("reach").size()).isEqualTo(45);
  }

  @Test
  void aRelationThatIsNeededWholeHasNoCopy() {
    assertThat(ask(ALL + SHORT_CHAIN, "reach(8, b), n = count : reach(_, _)"))
        .containsExactly("9 45");
    assertThat(database.profile()).doesNotContain("demand for");
  }

  @Test
  void subsumptionTakesDemandOnlyForItsKeys() {
    String rules =
        CHAIN
            + """
            .decl steps(a: number, b: number, n: number)
            steps(a, b, 1) :- link(a, b).
            steps(a, c, 1) :- link(a, b), link(b, c).
            steps(a, c, n + 1) :- steps(a, b, n), link(b, c).
            steps(a, b, n) <= steps(a, b, m) :- m < n.
            """;
    assertThat(ask(rules, "steps(99996, b, 2)")).containsExactly("99999");
    assertThat(ask(ALL + rules, "steps(99994, b, 3), steps(b, c, 1)"))
        .containsExactly("99998 100000", "99998 99999");
  }

  @Test
  void demandThatWouldGrowForeverIsNotMade() {
    String rules =
        ALL
            + """
            .type List = [head: number, tail: List]
            .decl top, down(n: number) top(3). down(n) :- top(n). down(n) :- down(n + 1), n = range(0, 9).
            .decl given, tail(l: List) given([1, [1, nil]]). tail(l) :- given(l); tail([1, l]).
            """;
    assertThat(ask(rules, "down(1), tail(nil), !down(4)")).hasSize(1);
  }

  @Test
  void demandNeitherCausesNorHidesAFailure() {
    String rules =
        """
        .decl size, share(n: number, m: number) size(1, 2). size(2, 0).
        .decl ratio(n: number, r: number) ratio(n, 12 / n) :- size(n, _).
        share(n, 12 / m) :- size(n, m).
        """;
    assertThat(ask(ALL + rules, "ratio(0, r)")).isEmpty();
    assertThatThrownBy(() -> ask(rules, "share(1, m)")).hasMessageContaining("division by zero");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".decl c(a: number, b: number) choice-domain b c(a, b) :- reach(a, b).",
        ".decl c(a: number, b: number) c(a, autoinc()) :- reach(a, _).",
        ".decl c(a: number, b: number) .limitsize c(n=12) c(a, b) :- link(a, b); c(a, x), link(x, b).",
        ".decl c(a: number, b: number) eqrel c(a, b) :- reach(a, b)."
      })
  void aRelationWhoseRowsDependOnEachOtherIsWhole(String rules) {
    List<String> rows = ask(ALL + SHORT_CHAIN + rules, "c(5, b)");
    assertThat(database.isComplete("c")).isTrue();
    assertThat(rows)
        .isEqualTo(
            Programs.ask(
                ".pragma \"magic-transform-exclude\" \"*\"" + SHORT_CHAIN + rules, "c(5, b)"));
  }

  @Test
  void anInputThatHasRulesTakesDemand(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("reach.facts"), "-1\t99998\n");
    String rules =
        ALL + CHAIN + ".input reach .decl out(b: number) out(b) :- reach(-1, b). .printsize out";
    assertThat(Programs.run(rules, folder, "")).isEqualTo("out\t3\n");
  }

  @Test
  void aDemandThatGrowsWithItsRowsIsKeptOnlyWhileItIsSmall() {
    String rules = CHAIN.replace("reach(a, b), link(b, c)", "reach(a, b), reach(b, c)");
    assertThat(ask(rules, "n = count : reach(99950, _)")).containsExactly("50");
    assertThat(database.isComplete("reach")).isFalse();
    database.forget(List.of("link"));
    assertThat(ask(rules.replace("100000", "300"), "n = count : reach(0, _)"))
        .containsExactly("300");
    assertThat(database.isComplete("reach")).isTrue();
  }
}
