package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

class ProveTest {
  private static final String SLOT =
      """
      define i32 @f(i32 %x) {
        %p = alloca i32
        store i32 %x, ptr %p
        %v = load i32, ptr %p
        ret i32 %v
      }
      """;

  @TempDir Path folder;

  @BeforeEach
  void needsSolver() {
    Tools.require("z3");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String returning(String header, String value) {
    return "define " + header + " {\n  ret i1 " + value + "\n}\n";
  }

  @Test
  void aBadFileIsReportedAndTheOthersAreProved() throws IOException {
    Path bad = file("bad.ll", SLOT);
    Path good = file("good.ll", returning("i1 @src()", "undef") + returning("i1 @tgt()", "true"));
    Outcome outcome = Philog.run("prove", bad, good, "--format", "tsv");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains(bad + ": error: it must define @src and @tgt");
    assertThat(outcome.out()).isEqualTo(good + "\t@src\tcorrect\t\n");
    assertThat(Philog.run("prove", good).status()).isZero();
  }

  @Test
  void pairsInOneFileShareASuffix() throws IOException {
    Path pairs =
        file(
            "pairs.ll",
            returning("i1 @src1()", "undef")
                + returning("i1 @src_two()", "true")
                + returning("i1 @src3()", "true")
                + returning("i1 @tgt_two()", "false")
                + returning("i1 @tgt1()", "true"));
    assertThat(
            Philog.run("prove", pairs, "--format", "tsv").out().replace(pairs + "\t", "").lines())
        .containsExactly(
            "@src1\tcorrect\t",
            "@src_two\twrong\tthe source returns i1 true, the target i1 false",
            "@src3\tunknown\tthe file does not define @tgt3");
  }

  @Test
  void eachFunctionIsComparedWithItsNamesake() throws IOException {
    Path before =
        file(
            "before.ll",
            SLOT
                + returning("i1 @g(i1 %c)", "%c")
                + returning("internal i1 @local(i1 %c)", "%c")
                + returning("i1 @gone()", "true"));
    Path after =
        file(
            "after.ll",
            SLOT
                + returning("i1 @g(i1 %c)", "true")
                + returning("internal i1 @local(i1 %c)", "true"));
    Outcome outcome = Philog.run("prove", before, "--against", after, "--format", "tsv");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out().replace(before + "\t", "").lines())
        .containsExactly(
            "@f\tcorrect\t",
            "@g\twrong\t%c = i1 false: the source returns i1 false, the target i1 true",
            "@local\tunknown\twhat the callers of @local pass is not modelled in full",
            "@gone\tunknown\tthe other module does not define it");
  }

  @Test
  void optCountsTheVerdictsOfTheFunctionsThatChanged() throws IOException {
    Path input = file("a.ll", SLOT + returning("i1 @untouched()", "true"));
    Outcome outcome = Philog.run("opt", input, "-p", "ssa", "--prove", "-o", "-");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out()).contains("ret i32 %x");
    assertThat(outcome.err())
        .isEqualTo(input + ": changed functions: 1 correct, 0 wrong, 0 unknown\n");
  }
}
