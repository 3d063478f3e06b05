package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.philog.engine.Programs.compile;
import static org.philog.engine.Programs.refusal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.engine.check.Category;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.ProgramException;

/** Programs that are refused, and what is said of them. */
class ErrorsTest {
  private static final String FIRST_LINE =
      ".type Id <: number .decl edge(a: number, b: number) .decl id(i: Id)\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      edge(x, y) :- egde(x, y).                        | 15 | unknown relation egde; did you mean edge?
      edge(1).                                         | 1  | edge(a: number, b: number) takes 2 arguments, not 1
      edge(1, "b").                                    | 9  | column b of edge has type number, but this has type symbol
      id(x) :- edge(x, _).                             | 4  | not every number fits column i of id
      edge(x, y) :- edge(x, _).                        | 9  | y is ungrounded
      edge(x, x) :- edge(x, _), !id(z).                | 31 | z is ungrounded
      edge(n, x) :- n = count : id(x).                 | 9  | x is ungrounded
      edge(x, _) :- edge(x, x).                        | 9  | _ has no value
      edge(1, 99999999999999999999).                   | 9  | can only be float
      edge(1, 1 + "a").                                | 11 | + cannot mix
      edge(x, x) :- id(x), !edge(x, 1).                | 1  | inside the cycle edge -> edge
      edge(x, autoinc()) :- edge(x, _).                | 1  | a recursive rule cannot use autoinc()
      edge(1, @f(1)).                                  | 9  | unknown functor @f
      edge(1, count).                                  | 9  | which is a reserved word
      edge(1, 'a').                                    | 9  | strings take double quotes
      edge(1, 2)                                       | 11 | expected '.' or ':-' but found the end of the text
      /* edge(1, 2).                                   | 1  | this comment has no closing */
      .dcel a(x: number)                               | 1  | did you mean .decl?
      .decl a(x: numbr)                                | 12 | did you mean number?
      .decl edge(x: number)                            | 7  | already declared at t.dl:1:26
      .decl a(x: number) eqrel                         | 7  | two columns of one type
      .decl a(x: number) inline a(x) :- a(x).          | 7  | defined in terms of itself
      .type A <: B .type B <: A                        | 7  | defined in terms of itself
      .comp C { .init c = C } .init c = C              | 21 | more than 200 deep
      .comp C : C {}                                   | 7  | inherits from itself
      .input edge(header=true)                         | 8  | unknown option header; did you mean headers?
      .input edge(headers=True)                        | 8  | headers is true or false, not True
      .output edge(IO=socket)                          | 9  | IO=socket is unknown
      `#include "t-missing.dl"`                        | 2  | cannot find t-missing.dl
      `#if 1`                                          | 2  | has no #endif
      """)
  void namesThePlaceAndTheCause(String line, int column, String cause) {
    assertThat(refusal(() -> compile(FIRST_LINE + line)).lines().findFirst().orElseThrow())
        .startsWith("t.dl:2:" + column + ": error: ")
        .contains(cause);
  }

  @Test
  void reportsAllErrorsInOrderWithCarets() {
    assertThat(refusal(() -> compile(".decl a(x: symbol)\n\ta(cat(\"é\", y)).\r\nb(1).\n")))
        .isEqualTo(
            """
            t.dl:2:13: error: y is ungrounded: no positive atom or equality gives it a value
                \ta(cat("é", y)).
                \t           ^
            t.dl:3:1: error: unknown relation b
                b(1).
                ^""");
  }

  @Test
  void errorsAreRecordsWithARange() {
    ProgramCompiler compiler =
        new ProgramCompiler()
            .text("t.dl", ".decl a(x: number)\na(\"é\\\"\") :- c.egde(1).\n.decl b(y: Nope)");
    Outline outline = compiler.outline();
    assertThat(outline.symbols().visible(Category.RELATION, "").values())
        .map(each -> each.name() + " " + each.columns().get(0).type())
        .containsExactly("a number", "b Nope");
    assertThat(outline.errors())
        .map(each -> each.severity() + " " + each.start() + " " + each.end().column())
        .containsExactly("ERROR t.dl:2:3 8", "ERROR t.dl:2:13 19", "ERROR t.dl:3:12 16");
    assertThat(outline.program().warnings(List.of()))
        .map(each -> each.start() + " " + each.end().column())
        .containsExactly("t.dl:3:7 8");
    assertThat(catchThrowable(compiler::compile))
        .isInstanceOfSatisfying(
            ProgramException.class,
            thrown -> assertThat(thrown.errors()).isEqualTo(outline.errors()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a(1 2).", "#include \"t-missing.dl\""})
  void aProgramThatCannotBeReadWholeGivesItsDeclarations(String line) {
    Outline outline =
        new ProgramCompiler()
            .text("t.dl", ".decl a(x: number)\n" + line + "\n.decl b(x: number) b(x) :- c(x).")
            .outline();
    assertThat(outline.symbols().visible(Category.RELATION, "")).containsOnlyKeys("a", "b");
    assertThat(outline.errors()).map(each -> each.start().line()).containsExactly(2);
  }

  @Test
  void anUnfinishedRuleIsReportedInTheFileThatHasIt(@TempDir Path folder) throws IOException {
    Path part = Files.writeString(folder.resolve("part.dl"), "\na(1) :-");
    assertThat(refusal(() -> compile("#include \"" + part + "\"\n")))
        .startsWith(part + ":2:6: error: ");
  }

  @Test
  void goesOnAfterASyntaxError() {
    assertThat(refusal(() -> compile("a(1 2).\na(1).\n.decl (x)\n.decl b(x number)\n")))
        .containsSubsequence("t.dl:1:5:", "t.dl:3:7:", "t.dl:4:11:")
        .doesNotContain("t.dl:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[", "-", "1 + ", "cat(", "count : { 1 = "})
  void refusesDeepNesting(String opener) {
    assertThat(refusal(() -> compile("a(x) :- x = " + opener.repeat(5000) + "1.")))
        .containsPattern("nested more than (500|16) deep");
  }

  @Test
  void refusesALongChainOfMacros() {
    StringBuilder text = new StringBuilder();
    for (int link = 0; link < 50_000; link++) {
      text.append("#define M" + link + " M" + (link + 1) + "\n");
    }
    assertThat(refusal(() -> compile(text + "M0")))
        .contains("t.dl:50001:1: error: macro calls are nested more than 500 deep");
  }

  @Test
  void refusesBlowUps() {
    assertThat(refusal(() -> compile("a() :- " + "(b(); c()), ".repeat(17) + "true.")))
        .contains("more than 65536 alternatives");
  }

  @Test
  void takesLongChainsOfRelations() {
    StringBuilder text = new StringBuilder(".decl r0(x: number) r0(1).\n");
    for (int link = 1; link <= 5000; link++) {
      text.append(".decl r%d(x: number) r%d(x) :- r%d(x).\n".formatted(link, link, link - 1));
    }
    assertThat(compile(text.toString()).link(List.of(), List.of("r5000")).rules()).hasSize(5001);
  }

  @Test
  void namesAnotherEncoding(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("wide.dl"), ".decl a(x: number)", StandardCharsets.UTF_16);
    assertThat(refusal(() -> new ProgramCompiler().file(file).compile()))
        .contains("wide.dl:1:1: error: this is not UTF-8");
  }

  /** Whatever a damaged program is, it compiles or is refused, and nothing else is thrown. */
  @Test
  void survivesDamage() {
    List<String> words =
        List.of(
            """
        .type L = [ h : number , t : L ] .type T = A { } | B { l : L , n : float } .type U = number
        .comp C < P > { .decl r ( x : P ) overridable } .comp D : C < T > { .override r r ( $A ( ) ) . }
        .init d = D .decl v ( x : U , y : U ) inline v ( x , y ) :- x < y ; x = y + 1 .
        .decl a ( x : number , l : L ) choice-domain x .output a ( IO = stdout ) .functor f ( U ) : U
        a ( @f ( n ) , [ w , nil ] ) :- d.r ( $B ( [ w , _ ] , 1.5 ) ) , ! v ( w , 2 ) ,
        n = count : { d.r ( _ ) , v ( w , i ) , i = range ( 0 , max k : d.r ( $B ( [ k , _ ] , _ ) ) ) } .
        a ( x , l ) <= a ( y , l ) :- as ( x , U ) < y ."""
                .split("\\s+"));
    assertThat(compile(String.join(" ", words)).outputs()).hasSize(1);
    for (long seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed);
      List<String> damaged = new ArrayList<>(words);
      damaged.set(
          random.nextInt(words.size()),
          random.nextInt(8) == 0 ? "" : words.get(random.nextInt(words.size())));
      Throwable thrown = catchThrowable(() -> compile(String.join(" ", damaged)));
      assertThat(new ProgramCompiler().text("t.dl", String.join(" ", damaged)).outline().errors())
          .as("seed %d", seed)
          .filteredOn(each -> each.severity() == Diagnostic.Severity.ERROR)
          .isEqualTo(thrown instanceof ProgramException refusal ? refusal.errors() : List.of());
      if (thrown != null) {
        assertThat(thrown).as("seed %d", seed).isInstanceOf(ProgramException.class);
      }
    }
  }

  @Test
  void refusesRulesThatWouldTakeMinutesToCheck() {
    assertThat(refusal(() -> compile("a(1) :- " + "a(1), ".repeat(10_000) + "true.")))
        .contains("more than 10000 conditions");
    assertThat(refusal(() -> compile("a(1) :- " + "_ = count : a(_), ".repeat(1001) + "true.")))
        .contains("more than 1000 aggregates");
    String wide = "a(1) :- " + "(a(1); a(2)), ".repeat(15) + "true.\n";
    assertThat(refusal(() -> compile(wide.repeat(50))))
        .contains("multiplying out this file's disjunctions");
  }
}
