package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.philog.engine.Programs.ask;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the constructs of the language mean. */
class DialectTest {
  private static final String PAIRS =
      """
      .decl a(x: number, y: number) a(1, 1). a(1, 2). a(1, 3). a(2, 9).
      .decl b(x: number) b(1). b(2). b(3).
      """;

  @Test
  void oddDeclarationsThatSouffleAcceptsRun() {
    String rules =
        """
        .type Shape = Dot {} | Box {side: number, side: number}
        .type Solid <: Shape
        .comp Store { .override absent .decl solid(s: Solid) solid($Box(2, 3)). }
        .init store = Store
        """;
    assertThat(Programs.ask(rules, "store.solid($Box(w, h))")).containsExactly("2 3");
    assertThat(Programs.compile(rules).warnings(List.of()))
        .anyMatch(warning -> warning.cause().contains("inherits no relation absent"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      n = count : a(_, _)                                        | 4
      n = count : { a(x, _), x > 0 }                             | 4
      n = count : { a(x, _), b(x) }                              | 2
      n = count : { a(x, y), b(x) }                              | 4
      n = sum x : { a(x, _), b(x) }                              | 3
      n = count : { a(_, _), b(_) }                              | 1
      n = count : { i = range(0, 10), i % 2 = 0 }                | 5
      n = mean y : a(1, y)                                       | 2
      n = sum s : { b(x), s = sum y : { b(y), y < x } }          | 4
      b(x), 1 = count : a(x, _)                                  | 2
      b(x), x = min y : a(x, y)                                  | 1
      x = 1, n = max x : b(x)                                    | 1 3
      x = 2, n = sum x * y : b(y)                                | 2 12
      x = max z : { b(w), a(w, x), z = x }                       | 9
      n = count : { b(x), 1 = count : a(n, x) }                  | 3
      m = max y : a(x, y), w = x + 0                             | 9 2 2
      """)
  void aggregates(String goal, String row) {
    assertThat(ask(PAIRS, goal)).containsExactly(row);
  }

  @Test
  void everyWitnessOfAnExtremeIsGiven() {
    assertThat(ask(PAIRS + ".decl w(y: number) w(y) :- _ = min x : a(x, y).", "w(y)"))
        .containsExactly("1", "2", "3");
  }

  @Test
  void severalHeadsAndAlternatives() {
    String rules = PAIRS + ".decl p, q(x: number) p(x), q(x + 10) :- b(x), (a(x, 9); !a(x, _)).";
    assertThat(ask(rules, "p(x); q(x)")).containsExactly("12", "13", "2", "3");
  }

  @Test
  void recordsAndBranchesAreBuiltAndMatched() {
    String rules =
        """
        .type List = [head: Shape, tail: List]
        .type Shape = Dot {} | Circle {r: float} | Box {w: number, h: number}
        .decl list(l: List)
        list([$Box(2, 3), [$Dot, [$Circle(1), nil]]]).
        list(t) :- list([_, t]).
        """;
    assertThat(ask(rules, "list([s, nil])")).containsExactly("$Circle(1)");
    assertThat(ask(rules, "list([$Box(_, h), t])")).containsExactly("3 [$Dot, [$Circle(1), nil]]");
    assertThat(ask(rules, "n = count : { list([$Box(w, _), _]), list(_) }")).containsExactly("1");
  }

  @Test
  void recordsWithoutATypeUnify() {
    assertThat(ask(".decl e(x: number) e(c) :- a = [1, [b, c]], [1, x] = a, x = [1, 4].", "e(x)"))
        .containsExactly("4");
  }

  @Test
  void componentsInheritOverrideAndTakeParameters() {
    String rules =
        """
        .comp Graph<Node> {
          .decl edge(a: Node, b: Node) overridable
          .decl path(a: Node, b: Node)
          edge(a, a) :- seed(a).
          path(a, b) :- edge(a, b); path(a, c), edge(c, b).
        }
        .comp Line : Graph<number> { .override edge edge(1, 2). edge(2, 3). }
        .comp Holder<Inner> { .init inner = Inner }
        .decl seed(a: number) seed(7).
        .init plain = Graph<number>
        .init outer = Holder<Line>
        outer.inner.edge(3, 4).
        """;
    assertThat(ask(rules, "plain.path(a, b)")).containsExactly("7 7");
    assertThat(ask(rules, "outer.inner.path(a, 4), !outer.inner.path(7, _)"))
        .containsExactly("1", "2", "3");
  }

  @Test
  void qualifiersReachTheBackEnd() {
    assertThat(ask(".decl e(x: number, y: number) eqrel e(1, 2).", "e(x, y)")).hasSize(4);
    assertThat(
            ask(
                PAIRS + ".decl c(x: number, y: number) choice-domain x c(x, y) :- a(x, y).",
                "c(x, y)"))
        .hasSize(2);
    assertThat(ask(PAIRS + "a(x, y) <= a(x, z) :- y < z.", "a(x, y)"))
        .containsExactly("1 3", "2 9");
    assertThat(ask(".decl n(x: number) .limitsize n(n=5) n(0). n(x + 1) :- n(x).", "n(x)"))
        .hasSize(5);
  }

  @Test
  void anInlineRelationMayNeedItsArguments() {
    String rules =
        PAIRS + ".decl near(x: number, y: number) inline near(x, x). near(x, y) :- x - y = 1.";
    assertThat(ask(rules, "b(x), near(x, 2)")).containsExactly("2", "3");
    assertThat(ask(rules, "b(x), !near(x, 2)")).containsExactly("1");
    assertThat(ask(rules, "n = sum i : { i = range(0, 9), near(i, 2) }")).containsExactly("5");
  }

  @Test
  void subtypesNarrowThroughUnions() {
    String rules =
        """
        .type Cat <: symbol .type Dog <: symbol .type Cow <: symbol
        .type Pet = Cat | Dog .type Farm = Dog | Cow
        .decl pet(p: Pet) .decl farm(f: Farm) .decl dog(d: Dog)
        pet("rex"). pet("tom"). farm("rex").
        dog(x) :- pet(x), farm(x).
        """;
    assertThat(ask(rules, "dog(x)")).containsExactly("rex");
  }

  @Test
  void macrosExpandAsInC() {
    String rules =
        """
        #define LIMIT 3
        #define RELATION(name, ...) .decl name##_of(x: number, s: symbol) \\
            name##_of(max(__VA_ARGS__), #name).
        #if defined(LIMIT) && LIMIT * 2 > 5 && !UNKNOWN
        RELATION(size, 1, LIMIT, EXTRA)
        #elif 1
        it's never read
        #else
        #error nor this
        #endif
        """;
    assertThat(ask(new ProgramCompiler().macro("EXTRA=2").text("t.dl", rules), "size_of(x, s)"))
        .containsExactly("3 size");
  }

  @Test
  void filesAreIncludedOnceIfTheySaySo(@TempDir Path folder) throws IOException {
    Path shared = Files.createDirectory(folder.resolve("shared"));
    Files.writeString(
        shared.resolve("a.dl"), "\uFEFF.once\r\n.decl a(x: number)\r\n#include \"b.dl\"\r\n");
    Files.writeString(shared.resolve("b.dl"), "#pragma once\n.decl b(x: number)\nb(__LINE__).");
    Path main =
        Files.writeString(
            folder.resolve("main.dl"),
            ".include \"a.dl\"\n#include <a.dl>\n#include \"shared/b.dl\"\na(1).");
    assertThat(ask(new ProgramCompiler().includeDirectory(shared).file(main), "a(x), b(y)"))
        .containsExactly("1 3");
  }

  @Test
  void aParameterBelongsToItsOwnComponent() {
    String rules =
        """
        .type T <: symbol
        .comp Base { .decl seed(x: number, t: T) seed(1, "one"). }
        .comp Derived : Base {}
        .comp Holder<Base, T, U> {
          .init part = Base
          .comp Inner { .decl u(x: U) u(1.5). }
          .init inner = Inner
        }
        .init h = Holder<Derived, number, float>
        """;
    assertThat(ask(rules, "h.part.seed(x, t), h.inner.u(u)")).containsExactly("1 one 1.5");
  }

  @Test
  void aPlanThatDoesNotFitItsRuleIsIgnored() {
    assertThat(ask(PAIRS + "b(y) :- a(2, y). .plan 3:(2, 2, 7), 0:()", "b(x), x > 3"))
        .containsExactly("9");
  }

  @Test
  void comparisonsSumsAndParametersNarrowWhatAHeadTakes() {
    String rules =
        """
        .type Id <: number .functor f(i: Id): number
        .decl id, chained, summed, passed(i: Id) id(3).
        .decl n(x: number) n(1). n(2). n(3).
        chained(x) :- n(x), n(y), id(z), x < y, y < z.
        summed(x) :- n(x), x = sum i : id(i).
        passed(x) :- n(x), @f(x) = 0.
        """;
    assertThat(ask(rules, "chained(x), summed(y)")).containsExactly("1 3");
  }

  @Test
  void rulesSeeTheIterationsOfARecursion() {
    String rules =
        """
        .comp Spread<T> {
          .decl edge(a: T, b: T) edge(0, 1). edge(1, 2). edge(0, 2). edge(2, 3). edge(3, 4). edge(4, 5).
          .decl seen(n: T) seen(0).
          seen(b) :- seen(a), edge(a, b), recursive_iteration_cnt() < 4.
          .decl when = debug_delta(seen)
        }
        .init s = Spread<number>
        .decl pair(n: number, i: unsigned) pair(0, recursive_iteration_cnt()).
        pair(a + b + 1, recursive_iteration_cnt()) :- pair(a, _), pair(b, _), a + b < 2.
        """;
    assertThat(ask(rules, "s.when(n, i)")).containsExactly("0 0", "1 1", "2 1", "3 2", "4 3");
    assertThat(ask(rules, "pair(n, i)")).containsExactly("0 0", "1 1", "2 2");
  }

  @Test
  void macrosMaySpellDirectivesAndCount() {
    String rules =
        """
        #define NEW(name, directive) .directive name(x: number)
        #define LARGEST(...) max(0, __COUNTER__, ## __VA_ARGS__)
        NEW(a, decl)
        a(LARGEST()). a(LARGEST()). a(LARGEST(7, 5)). // This goes on: \\
        a(9).
        """;
    assertThat(ask(rules, "a(x)")).containsExactly("0", "1", "7");
  }

  @Test
  void aParameterMayNameABranch() {
    String rules =
        ".comp C<B> { .type T = B {x: number} | No {} .decl r(t: T) r($B(1)). } .init c = C<Yes>";
    assertThat(ask(rules, "c.r($c.Yes(x))")).containsExactly("1");
  }
}
