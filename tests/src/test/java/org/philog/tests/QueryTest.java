package org.philog.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** {@code philog query} and {@code philog schema}, from arguments to output. */
class QueryTest {
  private static final Path EXAMPLES = Philog.ROOT.resolve("examples");
  private static final Path MATRIX = EXAMPLES.resolve("matrix.ll");
  private static final String DEEP = "loop_depth(l, n), n > 2";
  private static final String AWKWARD = "function(\"@main\"), s = \"a,\\\"b\\\"\\tc\", x = -1.5";

  @TempDir Path folder;

  @Test
  void printsATable() {
    assertThat(Philog.run("query", MATRIX, "recursive(f), argument(_, f, place)").lines())
        .containsExactly(
            "f       place", "------  -----", "@power      0", "@power      1", "(2 rows)");
  }

  @Test
  void answersAGoalWithoutVariables() {
    assertThat(Philog.run("query", MATRIX, "recursive(\"@power\")").lines()).containsExactly("yes");
    assertThat(Philog.run("query", MATRIX, "recursive(\"@main\")").lines()).containsExactly("no");
  }

  @Test
  void textStaysTextInEveryFormat() {
    assertThat(Philog.run("query", MATRIX, AWKWARD, "--format", "tsv").lines())
        .containsExactly("a,\"b\"\\09c\t-1.5");
    assertThat(Philog.run("query", MATRIX, AWKWARD, "--format=csv").lines())
        .containsExactly("s,x", "\"a,\"\"b\"\"\tc\",-1.5");
    assertThat(Philog.run("query", MATRIX, AWKWARD, "--format", "json").lines())
        .containsExactly("[", "  {\"s\": \"a,\\\"b\\\"\\tc\", \"x\": -1.5}", "]");
    assertThat(Philog.run("query", MATRIX, "loop_depth(l, 9)", "--format", "json").lines())
        .containsExactly("[]");
  }

  @Test
  void sortsNumbersByValueAndIdentifiersByText() {
    assertThat(Philog.run("query", MATRIX, "n = range(-10, 21, 10)", "--format", "tsv").lines())
        .containsExactly("-10", "0", "10", "20");
    assertThat(Philog.run("query", MATRIX, "function(f)", "--format", "tsv").lines())
        .containsExactly("@fill", "@main", "@multiply", "@power");
  }

  @Test
  void usesTheUsersRules() {
    Path rules = EXAMPLES.resolve("hot_accesses.dl");
    assertThat(
            Philog.run("query", MATRIX, "hot_access(f, l, k, 3)", "--rules", rules, "--format=tsv")
                .lines())
        .containsExactly("matrix.c\t22\tread");
    assertThat(Philog.run("run", EXAMPLES.resolve("loop_report.dl"), MATRIX, "-D", "-").lines())
        .contains("@multiply\t3\t3", "@fill\t2\t2", "@main\t1\t1");
  }

  @Test
  void shadowingLeavesTheLibraryAlone() throws IOException {
    Path rules = Files.writeString(folder.resolve("r.dl"), ".decl loop(n: number)\nloop(7).\n");
    assertThat(
            Philog.run(
                    "query", MATRIX, "loop(x), loop_depth(_, 3)", "--rules", rules, "--format=tsv")
                .lines())
        .containsExactly("7");
  }

  @Test
  void failsOnRowsOnlyIfThereAreAny() {
    Outcome found = Philog.run("query", MATRIX, DEEP, "--fail-on-rows");
    assertThat(found.status()).isEqualTo(1);
    assertThat(found.out()).contains("(1 row)");
    Philog.run("query", MATRIX, "loop_depth(l, 9)", "--fail-on-rows").succeeded();
  }

  @Test
  void aBadModuleDoesNotStopTheOthers() throws IOException {
    Files.writeString(folder.resolve("a.ll"), "define void @a( {");
    Path good = Files.writeString(folder.resolve("b.ll"), "define void @b() {\n ret void\n}\n");
    Outcome outcome = Philog.run("query", folder, "function(f)", "--format", "csv");
    assertThat(outcome.failed(1)).contains("a.ll:1:");
    assertThat(outcome.out().lines()).containsExactly("module,f", good + ",@b");
  }

  @Test
  void compilesC() throws IOException {
    Tools.require("clang-22");
    Path source = Files.writeString(folder.resolve("x.c"), "int NAME(int side) { return side; }");
    String goal = "function(f), source_variable(_, name)";
    assertThat(Philog.run("query", source, goal, "--cflags=-DNAME=area", "--format=tsv").lines())
        .containsExactly("@area\tside");
  }

  @Test
  void aClosedPipeIsQuietButAFullDiskIsNot() {
    assertThat(queryInto("Broken pipe")).isEqualTo(new Outcome(0, "", ""));
    assertThat(queryInto("No space left on device").failed(1)).contains("No space left");
  }

  private static Outcome queryInto(String failure) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException(failure);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(InputStream.nullInputStream(), failing, err);
    int status = Commands.run(console, "query", MATRIX.toString(), "opcode(i, a), opcode(_, b)");
    return new Outcome(status, "", err.toString(UTF_8));
  }

  @Test
  void schemaPutsTheNamedRelationFirstAndHidesPrivateOnes() {
    assertThat(Philog.run("schema", "loop_depth").lines())
        .startsWith(
            "loop_depth(l: Loop, n: number)",
            "    Exact. Loop `l` lies in `n` loops, itself included.");
    assertThat(Philog.run("schema").succeeded())
        .contains("\ncfg_edge(")
        .doesNotContain("violation_");
    assertThat(Philog.run("schema", "zzzz").failed(1)).contains("no relation mentions 'zzzz'");
  }
}
