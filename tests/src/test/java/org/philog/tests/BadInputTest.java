package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Philog;

/** Each mistake gets its place, its cause and the right status. */
class BadInputTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");

  @TempDir Path folder;

  private String errorFor(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.ll"), text);
    return Philog.run("query", file, "loop(l)").failed(1).replace(file.toString(), "bad.ll");
  }

  @Test
  void missingFile() {
    assertThat(Philog.run("query", "absent.ll", "loop(l)").failed(1))
        .startsWith("absent.ll: error: ")
        .contains("no such file");
    assertThat(Philog.run("query", MATRIX, "loop(l)", "--rules", "absent.dl").failed(1))
        .startsWith("absent.dl: error: ");
    assertThat(Philog.run("query", folder, "loop(l)").failed(1)).contains("holds no .ll");
  }

  @Test
  void truncatedFile() throws IOException {
    String whole = Files.readString(MATRIX);
    assertThat(errorFor(whole.substring(0, whole.indexOf("br label"))))
        .containsPattern("^bad.ll:\\d+:\\d+: error: ");
  }

  @Test
  void binaryFile() throws IOException {
    assertThat(errorFor("\177ELF\2\1\1\0\0\0")).startsWith("bad.ll").contains("binary");
  }

  @Test
  void undefinedValue() throws IOException {
    assertThat(errorFor("define i32 @f() {\n  ret i32 %nothing\n}\n"))
        .startsWith("bad.ll:2:11: error: ")
        .contains("%nothing");
  }

  @Test
  void nestingPastTheLimit() throws IOException {
    int depth = 100_000;
    assertThat(errorFor("@g = external global " + "[1 x ".repeat(depth) + "i8" + "]".repeat(depth)))
        .contains("error: ", "nest");
    String goal = "x = " + "(".repeat(depth) + "1" + ")".repeat(depth);
    assertThat(Philog.run("query", MATRIX, goal).failed(1)).contains("error: ", "nest");
  }

  @Test
  void misspeltRelation() {
    assertThat(Philog.run("query", MATRIX, "loop_dpeth(l, n)").failed(1))
        .contains(":1:1: error: ", "loop_depth");
    assertThat(Philog.run("facts", MATRIX, "-D", folder, "--relations", "idoms").failed(1))
        .containsPattern("did you mean .?idom\\b");
  }

  @Test
  void wrongArity() throws IOException {
    Path rules =
        Files.writeString(folder.resolve("r.dl"), ".decl r(l: Loop)\nr(l) :- loop_depth(l).");
    assertThat(Philog.run("query", MATRIX, "r(l)", "--rules", rules).failed(1))
        .contains("r.dl:2:9: error: ", "loop_depth", "2");
  }

  @Test
  void aRunawayRuleIsStoppedAndNamed() throws IOException {
    String text = ".decl up(n: number)\nup(0).\nup(n + 1) :- up(n).\n";
    Path rules = Files.writeString(folder.resolve("r.dl"), text);
    assertThat(Philog.run("query", MATRIX, "up(n)", "--rules", rules, "--timeout", "0.3").failed(1))
        .contains("r.dl:", "up");
  }

  @Test
  void outputFolderThatIsAFile() throws IOException {
    Path file = Files.writeString(folder.resolve("taken"), "mine");
    assertThat(Philog.run("facts", MATRIX, "-D", file, "--relations", "loop").failed(1))
        .contains("taken: error: is not a folder");
    assertThat(file).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "qeury x.ll f(x) | did you mean query?",
        "query x.ll | INPUT... GOAL",
        "query x.ll pom.xml | must be a goal",
        "query x.ll f(x) --format xml | one of table, tsv, csv, json",
        "query x.ll f(x) --format tsv --format csv | only once",
        "query x.ll f(x) --fromat tsv | --fromat",
        "query x.ll f(x) --timeout soon | a number of seconds",
        "query x.ll f(x) --memory 0 | a size such as",
        "query x.ll f(x) --engine | --engine",
        "facts x.ll | -D",
        "schema two words | words",
      })
  void badUsage(String line, String cause) {
    assertThat(Philog.run((Object[]) line.split(" ")).failed(2))
        .startsWith("philog: error: ")
        .contains(cause);
  }
}
