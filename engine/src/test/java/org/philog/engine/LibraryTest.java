package org.philog.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.philog.engine.Programs.ask;
import static org.philog.engine.Programs.refusal;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.engine.eval.Database;
import org.philog.engine.schema.Declaration;

/** The library's namespace, its views and its loading by relation. */
class LibraryTest {
  private static final String TREE =
      """
      .type Node <: number

      /// Exact. A node's interval.
      /// Example: (1, 0, 9).
      @[private]
      .decl span(n: Node, low: number, high: number)
      span(1, 0, 9). span(2, 1, 4). span(3, 2, 3).
      span(4, 5, 8).

      .decl node(n: Node)
      node(n) :- span(n, _, _).

      @[view] @[distinct] .decl above(a: Node, b: Node)
      above(a, b) :-
          span(a, low, high),
          span(b, at, _), low <= at, at <= high.

      @[view]
      .decl related(a: Node, b: Node)
      related(a, b) :- above(a, b).
      related(a, b) :- above(b, a).

      @[view] .decl small(n: number)
      small(n) :- n < 3.
      """;
  private static final String MARKS =
      """
      @[extensible] .decl marked(n: Node)
      marked(1).
      .decl unmarked(n: Node)
      unmarked(n) :- node(n), !marked(n).
      .type Colour = Red {} | Green {}
      .comp Copy {
        .decl all(n: Node)
        all(n) :- node(n).
      }
      .init copy = Copy
      """;

  private final List<String> read = new ArrayList<>();
  private final Library library = library(TREE, MARKS);

  private Library library(String first, String second) {
    return new Library(
        List.of("first.dl", "second.dl"),
        path -> {
          read.add(path);
          return (path.equals("first.dl") ? first : second).getBytes(UTF_8);
        });
  }

  private ProgramCompiler with(String rules) {
    return new ProgramCompiler().library(library).text("t.dl", rules);
  }

  @Test
  void loadsOnlyWhatTheGoalReaches() {
    Library partlyBroken =
        library(TREE + ".decl broken(n: Node)\nbroken(n) :- nowhere(n).\n", MARKS);
    assertThat(ask(new ProgramCompiler().library(partlyBroken), "node(n)")).hasSize(4);
    assertThat(read).containsExactly("first.dl");
    assertThat(refusal(partlyBroken::check))
        .startsWith("first.dl:26:14: error: unknown relation nowhere");
  }

  @Test
  void checksThatLoadingByNameMissesNothing() {
    library.check();
    assertThat(refusal(library(TREE, MARKS + "node(5).")::check))
        .contains("the rules for node belong in first.dl");
    assertThat(refusal(library(TREE + "node(5). small(7).", MARKS)::check)).contains("one name");
  }

  @Test
  void givesDeclarationsWithTheirDocs() {
    Declaration span = library.declaration("span");
    assertThat(span.signature()).isEqualTo("span(n: Node, low: number, high: number)");
    assertThat(span.doc()).isEqualTo("Exact. A node's interval.\nExample: (1, 0, 9).");
    assertThat(library.declaration("unmarked").name()).isEqualTo("philog.unmarked");
    assertThat(library.declarations())
        .extracting(Declaration::shortName)
        .containsExactly(
            "span", "node", "above", "related", "small", "marked", "unmarked", "copy.all");
  }

  @Test
  void shadowingLeavesTheLibraryAlone() {
    String own = ".decl node(n: symbol) node(\"mine\"). .type Node = [n: number] .init mine = Copy";
    assertThat(ask(with(own), "node(n)")).containsExactly("mine");
    assertThat(ask(with(own), "philog.node(n), mine.all(n), copy.all(n), unmarked(n)"))
        .containsExactly("2", "3", "4");
    assertThat(ask(with(""), "c = $Red")).containsExactly("$Red");
  }

  @Test
  void additionsStayInTheirProgram() {
    assertThat(ask(with("philog.marked(n) :- above(2, n)."), "unmarked(n)")).containsExactly("4");
    assertThat(ask(with(""), "unmarked(n)")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      marked(2).                                    | write philog.marked
      philog.node(7).                               | node is not extensible
      philog.marked(n) :- unmarked(n).              | cannot stratify
      .decl a(n: Node) a(n) :- span(n, _, _).       | span is private to the library
      .decl a(n: Node) a(n) :- unmarkd(n).          | did you mean unmarked?
      .decl a(n: number) a(n) :- small(n).          | n is ungrounded
      """)
  void refuses(String rules, String cause) {
    assertThat(refusal(() -> with(rules).compile())).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "V(a, b)",
        "node(a), node(b), !V(a, b)",
        "node(a), !V(a, 3)",
        "node(a), !V(_, a)",
        "V(a, a)",
        "node(a), n = count : V(a, _)",
        "n = count : V(_, _)",
        "node(a), n = sum b : { V(a, b), V(b, _) }",
        "node(a), n = max b : V(a, b)",
        "node(a), n = count : { node(b), !V(a + 0, b) }",
        "walk(n)"
      })
  void aViewGivesTheRowsOfAStoredRelation(String goal) {
    for (String view : List.of("above", "related")) {
      String rules =
          ".decl stored(a: Node, b: Node) stored(a, b) :- "
              + view
              + "(a, b).\n"
              + ".decl walk(n: Node) walk(4). walk(b) :- walk(a), node(b), !V(a, b), 4 > count : V(a, _).";
      assertThat(ask(with(rules.replace("V", view)), goal.replace("V", view)))
          .isEqualTo(ask(with(rules.replace("V", "stored")), goal.replace("V", "stored")));
    }
  }

  @Test
  void aViewIsStoredOnlyWhenItIsWanted() {
    CompiledProgram program = with("").goal("node(b), !above(2, b)").compile();
    Database database = Programs.database();
    assertThat(Programs.rows(program, program.goal(), database, List.of(), Backend.EMBEDDED))
        .containsExactly("1", "4");
    assertThat(database.isComplete("philog.above")).isFalse();
    assertThat(
            Programs.rows(
                program, program.relation("above"), database, List.of(), Backend.EMBEDDED))
        .hasSize(8);
    assertThat(refusal(() -> program.link(List.of(), List.of("philog.small"))))
        .contains("cannot list the rows of small");
  }

  @Test
  void aDatabaseAnswersOneGoalAfterAnother() {
    Database database = Programs.database();
    for (int node = 1; node <= 2; node++) {
      CompiledProgram program = with("").goal("n = count : related(" + node + ", _)").compile();
      assertThat(Programs.rows(program, program.goal(), database, List.of(), Backend.EMBEDDED))
          .containsExactly(node == 1 ? "4" : "3");
    }
  }
}
