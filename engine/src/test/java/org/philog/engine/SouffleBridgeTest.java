package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.philog.engine.Programs.refusal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.EvaluationException;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.syntax.Strings;

/** The second back end, with the real Soufflé where there is one, and with scripts in its place. */
class SouffleBridgeTest {
  private static final String PROPERTY = "philog.souffle";
  private static final String ONE_RULE = ".decl a(x: number)\na(1).\n";

  @TempDir Path folder;

  @AfterEach
  void forgetScript() {
    System.clearProperty(PROPERTY);
  }

  private static void assumeSouffle() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(path -> new File(path, "souffle").canExecute()),
        "souffle is not on PATH");
  }

  private static List<String> rows(
      String text, String relation, List<RowSource> sources, Backend backend) {
    CompiledProgram program = Programs.compile(text);
    return Programs.rows(
        program, program.relation(relation), Programs.database(), sources, backend);
  }

  @Test
  void givesTheSameRows() {
    assumeSouffle();
    String text =
        """
        .type Id <: unsigned .type Sign = Plus {} | Minus {}
        .comp C { .type T = Leaf {} | Pair {s: symbol, sign: Sign} | One {r: R} }
        .init c = C
        .type R = [f: float, next: R]
        .decl e(x: Id, y: Id) eqrel e(1, 2). e(3, 18446744073709551615).
        .decl best(x: Id, n: number) best(x, to_number(y) bshr 1) :- e(x, y).
        best(x, n) <= best(x, m) :- n < m.
        @[view] .decl below(x: Id, y: Id) below(x, y) :- e(x, y), x < y.
        .decl t(t: c.T, s: symbol) t($c.Leaf, "a\\"b\\\\\\n"). t($c.Pair("\\\\5C \\"q\\"", $Minus), ""). t($c.One([-0.5 * 3, nil]), "é").
        .decl out(x: Id, n: number, t: c.T, s: symbol)
        out(x, n + k, t, s) :- best(x, n), !below(x, _), t(t, s), k = sum n * strlen(z) : { t(_, z), e(x, _) }.
        """;
    assertThat(rows(text, "out", List.of(), Backend.SOUFFLE))
        .hasSize(6)
        .isEqualTo(rows(text, "out", List.of(), Backend.EMBEDDED));
  }

  @Test
  void aJoinInAnAggregateMayUseAComputedVariable() {
    assumeSouffle();
    String text =
        """
    .decl w, out(a: number, b: number) w(1, 3). w(2, 7).
    out(limit, n) :- limit = 2 ^ range(1, 4), n = sum x : { w(f, _), w(f, x), x <= limit }.
    """;
    assertThat(rows(text, "out", List.of(), Backend.SOUFFLE)).containsExactly("2 0", "4 3", "8 10");
  }

  @Test
  void isStagedAroundProviders() {
    assumeSouffle();
    String text =
        """
        .decl a, doubled, b, again, out(x: number)
        a(1). a(x + 1) :- a(x), x < 3.
        doubled(100).
        b(x) :- doubled(x), !a(x).
        out(x) :- again(x); a(x).
        """;
    List<RowSource> sources = List.of(new Doubler("a", "doubled"), new Doubler("b", "again"));
    assertThat(rows(text, "out", sources, Backend.SOUFFLE))
        .containsExactly("1", "12", "2", "200", "3", "8");
    List<RowSource> cycle = List.of(new Doubler("out", "doubled"), new Doubler("b", "again"));
    assertThatThrownBy(() -> rows(text, "out", cycle, Backend.SOUFFLE))
        .isInstanceOf(EvaluationException.class)
        .hasMessageContaining("doubled");
  }

  private record Doubler(String from, String to) implements RowSource {
    @Override
    public List<String> gives() {
      return List.of(to);
    }

    @Override
    public List<String> needs(String relation) {
      return List.of(from);
    }

    @Override
    public void fill(String relation, Database database, RowSink sink) {
      database.rows(from).forEach(row -> sink.add(row[0] * 2));
    }
  }

  @Test
  void mapsAnErrorToTheUsersLine() {
    assumeSouffle();
    assertThat(
            refusal(
                () ->
                    rows(
                        ONE_RULE + ".decl b(x: number)\n\nb(1 / (x - 1)) :- a(x).",
                        "b",
                        List.of(),
                        Backend.SOUFFLE)))
        .startsWith("t.dl:5:1: error: Soufflé reports: ");
  }

  private void pretend(int wordSize, String behaviour) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("souffle"),
            "#!/bin/sh\npwd > '"
                + folder
                + "/place'\n"
                + "[ \"$1\" = --version ] && echo 'Word size: "
                + wordSize
                + " bits' && exit\n"
                + behaviour);
    assertThat(script.toFile().setExecutable(true)).isTrue();
    System.setProperty(PROPERTY, script.toString());
  }

  private static String failure() {
    return refusal(() -> rows(ONE_RULE, "a", List.of(), Backend.SOUFFLE));
  }

  @Test
  void saysWhySouffleCannotBeUsed() throws IOException {
    System.setProperty(PROPERTY, folder.resolve("absent").toString());
    assertThat(failure()).contains("cannot start Soufflé");
    pretend(32, "");
    assertThat(failure()).contains("32-bit");
    pretend(64, "kill -9 $$");
    assertThat(failure()).contains("was killed by signal 9");
    assertThat(Path.of(Files.readString(folder.resolve("place")).strip())).doesNotExist();
  }

  @Test
  void cancellingLeavesNoProcessAndNoFile() throws IOException {
    pretend(64, "echo $$ > '" + folder + "/pid'; sleep 600");
    CompiledProgram program = Programs.compile(ONE_RULE);
    Database database = Programs.database();
    File pid = folder.resolve("pid").toFile();
    Timer timer = new Timer(true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            if (pid.length() > 0) {
              database.cancel();
            }
          }
        },
        0,
        20);
    try {
      assertThatThrownBy(() -> program.derive(database, List.of(), List.of("a"), Backend.SOUFFLE))
          .hasMessageEndingWith("souffle: error: cancelled");
    } finally {
      timer.cancel();
    }
    assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid.toPath()).strip()))).isEmpty();
    assertThat(Path.of(Files.readString(folder.resolve("place")).strip())).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"SOUFFLE", "SOUFFLE_COMPILED"})
  void readsBackAnySymbol(Backend backend) {
    assumeSouffle();
    long seed = 5;
    Random random = new Random(seed);
    List<String> pieces =
        List.of(
            "\\", "\"", ", ", "]", "[", "\r", "\n", "\t", "é", " ", "nil", "??/", "\007", "\0",
            "1");
    List<String> symbols = new ArrayList<>(List.of("", "a\\", "\uFEFF"));
    while (symbols.size() < 60) {
      symbols.add(
          String.join(
              "",
              random.ints(1 + random.nextInt(4), 0, pieces.size()).mapToObj(pieces::get).toList()));
    }
    StringBuilder text =
        new StringBuilder(
            """
            .type L = [s: symbol, next: L] .type T = None {} | Both {s: symbol, l: L}
            .decl given(n: number, s: symbol)
            .decl flat(s: symbol, n: number) flat(s, strlen(s)) :- given(_, s).
            .decl nested(s: symbol, t: T) nested("", $None).
            nested(a, $Both(a, [b, [a, nil]])) :- given(n, a), given(n + 1, b).
            """);
    for (int at = 0; at < symbols.size(); at++) {
      text.append("given(%d, %s).\n".formatted(at, Strings.quote(symbols.get(at))));
    }
    CompiledProgram program = Programs.compile(text.toString());
    Database database = Programs.database();
    program.derive(database, List.of(), List.of("flat", "nested"), backend);
    for (String relation : List.of("flat", "nested")) {
      assertThat(
              Programs.rows(
                  program, program.relation(relation), database, List.of(), Backend.EMBEDDED))
          .as("seed %d", seed)
          .isEqualTo(rows(text.toString(), relation, List.of(), Backend.EMBEDDED));
    }
  }

  @Test
  void getsTheMagicSetsThatAProgramAsksFor() {
    assumeSouffle();
    String text =
        """
        .type Id = [n: number]
        .decl link(a: Id, b: Id) link([i], [i + 1]) :- i = range(0, 50000).
        .decl reach(a: Id, b: Id) magic
        reach(a, c) :- link(a, c); reach(a, b), link(b, c).
        .decl out(b: Id) out(b) :- reach([49998], b).
        """;
    assertThat(rows(text, "out", List.of(), Backend.SOUFFLE)).containsExactly("[49999]", "[50000]");
  }

  @Test
  void aNegatedViewMayBuildARecordThatNobodyReads() {
    assumeSouffle();
    String text =
        """
        .type Pair = [a: number, b: number]
        .decl n, out(x: number) n(1). n(2). n(3).
        @[view] .decl next(x: number, p: Pair) next(x, [x, y]) :- n(x), n(y), y = x + 1.
        out(x) :- n(x), !next(x, _).
        """;
    assertThat(rows(text, "out", List.of(), Backend.SOUFFLE)).containsExactly("3");
  }

  @Test
  void aRecordMayBeTakenApartInsideAnAggregateAndOutsideIt() {
    assumeSouffle();
    String text =
        """
        .type T = [a: number, b: number, c: number]
        .decl n, out(v: T) n([1, 2, 3]). n([4, 2, 6]). n(nil).
        .decl e(x: number, y: number) e(1, 1).
        out(v) :- n(v), v = [p, _, _], p > 0, 0 = count : { e(x, x), e(x, y), v = [y, 2, _] }.
        """;
    assertThat(rows(text, "out", List.of(), Backend.SOUFFLE)).containsExactly("[4, 2, 6]");
  }
}
