package org.philog.tests.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Philog;

class WhyTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");
  private static final String PATHS =
      """
      .decl edge(a: number, b: number)
      .input edge
      .decl closed(a: number)
      closed(9).
      .decl path(a: number, b: number)
      path(a, c) :- path(a, b), edge(b, c), !closed(c).
      path(a, b) :- edge(a, b), a < b.
      """;

  @TempDir Path folder;

  private String why(String program, String goal, Object... flags) throws IOException {
    Files.writeString(folder.resolve("edge.facts"), "1\t2\n2\t3\n3\t2\n3\t9\n");
    Path file = Files.writeString(folder.resolve("p.dl"), program);
    Object[] words =
        Stream.concat(Stream.of("why", file, goal, "-F", folder), Stream.of(flags)).toArray();
    return Philog.run(words).succeeded().replace(folder + "/", "");
  }

  @Test
  void proofGoesDownToInputsAndNotRoundACycle() throws IOException {
    assertThat(why(PATHS, "path(1, 3)"))
        .isEqualTo(
            """
        path(1, 3)  by p.dl:6
        ├─ path(1, 2)  by p.dl:7
        │  ├─ edge(1, 2)  given
        │  └─ 1 < 2
        ├─ edge(2, 3)  given
        └─ !closed(3)
        """);
  }

  @Test
  void missingFactShowsWhereEachRuleFails() throws IOException {
    assertThat(why(PATHS, "path(1, 9)"))
        .isEqualTo(
            """
        path(1, 9)  does not hold
        ├─ the rule at p.dl:6 fails
        │  ├─ path(1, 3)
        │  ├─ edge(3, 9)
        │  └─ !closed(9)  does not hold
        │     └─ closed(9)  by p.dl:4
        └─ the rule at p.dl:7 fails
           └─ edge(1, 9)  does not hold: not given, and no rule could give it
        """);
  }

  @Test
  void rowsStoredAsSetsKeepTheirOrder() throws IOException {
    String ring =
        """
        .decl next(a: number, b: number)
        next(n, (n + 1) % 200), next((n + 1) % 200, n) :- n = range(0, 200).
        .decl reaches(a: number, b: number)
        reaches(a, b) :- next(a, b).
        reaches(a, c) :- reaches(a, b), next(b, c).
        """;
    List<String> steps =
        why(ring, "reaches(0, 90)", "--depth", 200)
            .lines()
            .filter(line -> line.contains("reaches("))
            .toList();
    assertThat(steps).hasSize(90).last().asString().endsWith("reaches(0, 1)  by p.dl:4");
  }

  @Test
  void proofMayUseARowThatWasLaterSubsumed() throws IOException {
    String program =
        """
        .decl best(n: number)
        best(3).
        best(n - 1) :- best(n), n > 1.
        best(a) <= best(b) :- b < a.
        """;
    assertThat(why(program, "best(1)"))
        .containsSubsequence("best(1)  by p.dl:3", "best(2)  by p.dl:3", "best(3)  by p.dl:2");
    assertThat(why(program, "best(3)"))
        .contains("the rule at p.dl:2 gives it, but a choice, subsumption");
  }

  @Test
  void equivalenceIsProvedByAChain() throws IOException {
    String program =
        ".decl same(a: symbol, b: symbol) eqrel\nsame(\"a\", \"b\").\nsame(\"c\", \"b\").\nsame(\"x\", \"y\").";
    assertThat(why(program, "same(\"a\", \"c\")"))
        .isEqualTo(
            """
        same("a", "c")  by equivalence
        ├─ same("a", "b")  by p.dl:2
        └─ same("c", "b")  by p.dl:3
        """);
  }

  @Test
  void recordsAndAggregatesAreSpelledWithTheirValues() throws IOException {
    String program =
        PATHS
            + """
        .type Degree = [node: number, edges: number]
        .decl degree(d: Degree)
        degree([a, n]) :- edge(a, _), n = count : { edge(a, _) }.
        """;
    assertThat(why(program, "degree([3, 2])"))
        .contains("degree([3, 2])  by p.dl:10", "2 = count : { edge(3, _) }");
    assertThat(why(program, "degree([3, 5])")).contains("does not hold");
  }

  @Test
  void leafShowsItsIrAndAProviderWhatItRead() {
    assertThat(Philog.run("why", MATRIX, "loop(\"@fill:%for.body4\")").succeeded())
        .containsPattern("by loops.dl:\\d+")
        .containsSubsequence(
            "cfg_edge(\"@fill:%for.body4\", \"@fill:%for.body4\")  given", "br i1 ")
        .doesNotContain("\033");
    assertThat(Philog.run("why", MATRIX, "trip_count(\"@fill:%for.body4\", n)").succeeded())
        .containsSubsequence(
            "computed in Java", "innermost_loop(\"@fill:%for.body4\"", "it reads ");
  }

  @Test
  void viewIsExplainedThroughItsRules() {
    assertThat(
            Philog.run("why", MATRIX, "dominates(\"@fill:%for.body4\", \"@fill:%entry\")")
                .succeeded())
        .contains("dominator_interval(", "does not hold");
  }

  @Test
  void aConstantIsProvedInTheInstructionsThatComputeIt() throws IOException {
    Path module =
        Files.writeString(
            folder.resolve("product.ll"),
            """
            define i32 @f() {
              %sum = add i32 2, 3
              %product = mul i32 %sum, 4
              ret i32 %product
            }
            """);
    assertThat(Philog.run("why", module, "constant_value(\"@f:%product\", c)").succeeded())
        .contains("%product = mul i32 %sum, 4", "%sum = add i32 2, 3", "--private shows them")
        .doesNotContain("philog.");
    assertThat(
            Philog.run("why", module, "constant_value(\"@f:%product\", c)", "--private")
                .succeeded())
        .contains(
            "bounds(\"@f:%product\", 20, 20, 0)",
            "%product = mul i32 %sum, 4",
            "bounds(\"@f:%sum\", 5, 5, 0)",
            "%sum = add i32 2, 3",
            "bounds(\"i32 2\", 2, 2, 0)")
        .doesNotContain("bshl", "ask why for more");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "may_alias(p, q)",
        "points_to(v, o)",
        "escaped(\"@fill\")",
        "parallel_loop(l)",
        "constant_value(v, c)",
        "trip_count(l, n)"
      })
  void privateRelationsAndTheirRecordsAreFolded(String goal) {
    assertThat(Philog.run("why", MATRIX, goal).succeeded()).doesNotContain("philog.", "nil");
    String tree = Philog.run("why", MATRIX, goal, "--answers", 20).succeeded();
    Pattern.compile("─ (.*)  as above")
        .matcher(tree)
        .results()
        .forEach(
            cited ->
                assertThat(tree.substring(0, cited.start()))
                    .containsPattern(
                        Pattern.quote(cited.group(1)) + "  (by|computed|given|the join)"));
    assertThat(Philog.run("why", MATRIX, goal, "--private").succeeded())
        .contains("philog.")
        .doesNotContain("--private");
  }

  @Test
  void aPrivateRelationThatIsAskedForIsShown() {
    assertThat(Philog.run("why", MATRIX, "philog.stated_location(l, _, _, 21, _)").succeeded())
        .startsWith("philog.stated_location(\"@multiply:%for.body8\"");
  }

  @Test
  void factsShowTheirSourceLinesAndALoopItsFirst() throws IOException {
    String goal = "loop_depth(l, 3)";
    assertThat(Philog.run("why", MATRIX, goal).lines().get(1))
        .isEqualTo("│   matrix.c:21: for (int k = 0; k < n; k++)");
    Path alone = Files.copy(MATRIX, folder.resolve("alone.ll"));
    assertThat(Philog.run("why", alone, goal).lines().get(1)).isEqualTo("│   matrix.c:21");
  }
}
