package org.philog.tests.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

class PolicyCommandsTest {
  private static final String PROGRAM =
      """
      @format = private constant [4 x i8] c"%d\\0A\\00"
      declare i32 @printf(ptr, ...)
      define internal i32 @"a<b>,c"(i32 %x) {
        %r = add i32 %x, 1
        ret i32 %r
      }
      define internal i32 @twice(i32 %x) {
        %r = shl i32 %x, 1
        ret i32 %r
      }
      define internal i32 @apply(ptr %f, i32 %x) noinline {
        %once = call i32 %f(i32 %x)
        %again = call i32 %f(i32 %once)
        ret i32 %again
      }
      define i32 @main(i32 %n) {
        %a = call i32 @apply(ptr @"a<b>,c", i32 %n)
        %b = call i32 @apply(ptr @twice, i32 %a)
        call i32 (ptr, ...) @printf(ptr @format, i32 %b)
        ret i32 0
      }
      """;

  @TempDir Path folder;
  private Path module;

  @BeforeEach
  void writeModule() throws IOException {
    module = Files.writeString(folder.resolve("m.ll"), PROGRAM);
  }

  @Test
  void aPolicySeesRowsAndItsDecisionsAreRecorded() throws IOException {
    Path rules =
        Files.writeString(
            folder.resolve("r.dl"),
            """
            .decl shifts(c: symbol, weight: number)
            .output shifts
            shifts(c, 3) :- opcode(i, "shl"), instruction_function(i, f), as_constant(f, c).
            """);
    Path policy =
        Files.writeString(
            folder.resolve("p.drl"),
            """
            rule "shifting callbacks" when
              Parameter(name == "least", $least : number)
              $c : Specialization()
              Row(relation == "shifts", values[0] == $c.constant, number(1) >= $least)
            then $c.accept(); end
            """);
    Path decisions = folder.resolve("d.tsv");
    String line = "opt -p specialize -o - --param least=3 --policy";
    List<Object> words = new ArrayList<>(List.of(line.split(" ")));
    words.addAll(List.of(policy, module, "--rules", rules, "--decisions", decisions));
    assertThat(Philog.run(words.toArray()).succeeded())
        .contains("@apply(ptr @\"a<b>,c\"", "@apply.specialized.1(ptr @twice");
    List<String> rows = Files.readAllLines(decisions);
    assertThat(rows).hasSize(3);
    assertThat(rows.get(0))
        .startsWith("module\tpass\tround\tfunction\targument\tconstant\tkind\tbonus\tcost\tsites")
        .endsWith("verdict\trule\tpriority\toutcome\tcopy");
    assertThat(rows.get(1)).endsWith("none\t\t0\tleft alone\t");
    assertThat(rows.get(2))
        .contains("\t@apply\t@apply:%f\tptr @twice\tfunction\t654\t15\t1\t0\t")
        .endsWith("accepted\tshifting callbacks\t0\tapplied\t");
  }

  @Test
  void aBrokenPolicyIsReportedOnceAndWritesNothing() throws IOException {
    Path policy = Files.writeString(folder.resolve("p.drl"), "\nrule \"r\" when Spec() then end");
    Path other = Files.copy(module, folder.resolve("n.ll"));
    Path out = folder.resolve("out");
    String errors =
        Philog.run("opt", module, other, "-p", "specialize", "--policy", policy, "-D", out)
            .failed(1);
    assertThat(errors.lines()).singleElement().asString().startsWith(policy + ":2:");
    assertThat(out).doesNotExist();
    assertThat(
            Philog.run("opt", module, "-p", "specialize", "--policy", "best", "-D", out).failed(1))
        .contains("not one of default, classic, all");
    assertThat(Philog.run("opt", module, "-p", "specialize", "--param", "x", "-D", out).failed(2))
        .contains("NAME=VALUE");
  }

  @Test
  void noPolicyLiftsTheBoundOnGrowth() throws IOException {
    StringBuilder text = new StringBuilder("define internal i32 @big(i32 %k, ptr %p) {\n");
    text.append("  store volatile i32 %k, ptr %p\n".repeat(99)).append("  ret i32 0\n}\n");
    text.append("define void @run(ptr %p) {\n");
    for (int k = 0; k < 50; k++) {
      text.append("  call i32 @big(i32 ").append(k).append(", ptr %p)\n");
    }
    Files.writeString(module, text.append("  ret void\n}\n"));
    List<String> lines =
        Philog.run("opt", module, "-p", "specialize", "--policy=all", "-o", "-", "--decisions", "-")
            .lines();
    assertThat(lines).filteredOn(line -> line.startsWith("define")).hasSize(2 + 10);
    assertThat(lines).filteredOn(line -> line.contains("over the bound on growth")).hasSize(40);
  }

  @Test
  void comparesASweepAsCsv() {
    List<String> lines =
        Philog.run("compare", module, "-p", "specialize", "--sweep", "growth=0,6", "--format=csv")
            .lines();
    assertThat(lines.get(0))
        .isEqualTo(
            "module,policy,parameters,candidates,accepted,applied,size,size_ratio,estimated_cost,cost_ratio");
    assertThat(lines).hasSize(4);
    assertThat(lines.get(1)).startsWith(module + ",none,,2,0,0,18,1.000,").endsWith(",1.000");
    assertThat(lines.get(2)).startsWith(module + ",default,growth=0,2,2,0,18,1.000,");
    assertThat(lines.get(3))
        .startsWith(module + ",default,growth=6,2,2,2,23,")
        .matches(".*,0\\.\\d+");
  }

  @Test
  void runsThePrograms() throws IOException {
    Tools.require("clang-22");
    Path page = folder.resolve("report.html");
    Philog.run("compare", module, "-p", "specialize", "--policy", "all", "--run", "-o", page)
        .succeeded();
    assertThat(Files.readString(page))
        .contains("<svg", "<td>matches</td>", "@&quot;a&lt;b&gt;,c&quot;")
        .doesNotContain("a<b>", "differs");
  }

  @Test
  void failsWhereOutputsDiffer() throws IOException {
    Tools.require("clang-22");
    // This program exits with the length of its own code, which a clone changes.
    Files.writeString(
        module,
        """
        @etext = external global i8
        define i32 @twice(i32 %k) noinline {
          %r = add i32 %k, %k
          ret i32 %r
        }
        define i32 @other() {
          %r = call i32 @twice(i32 3)
          ret i32 %r
        }
        define i32 @main() {
          %length = sub i32 ptrtoint (ptr @etext to i32), ptrtoint (ptr @twice to i32)
          ret i32 %length
        }
        """);
    assertThat(
            Philog.run(
                    "compare",
                    module,
                    "-p",
                    "specialize",
                    "--policy",
                    "all",
                    "--run",
                    "--run-flags",
                    "-O0")
                .failed(1))
        .contains("the output differs under all");
  }

  @ParameterizedTest
  @CsvSource({
    "-p ssa, none of these passes",
    "-p specialize --sweep k, NAME=VALUE",
    "-p specialize --repeat 2, need --run"
  })
  void refusesAComparisonThatMakesNoSense(String words, String cause) {
    List<Object> line = new ArrayList<>(List.of("compare", module));
    line.addAll(List.of(words.split(" ")));
    assertThat(Philog.run(line.toArray()).failed(2)).contains(cause);
  }

  @Test
  void aParameterThatNoRuleReadsIsRefused(@TempDir Path scratch) throws IOException {
    Path matrix = Philog.ROOT.resolve("examples/matrix.ll");
    assertThat(
            Philog.run("opt", matrix, "-p", "specialize", "--param", "grwth=2", "-o", "-")
                .failed(2))
        .contains("the parameter grwth", "growth");
    assertThat(Philog.run("compare", matrix, "-p", "specialize", "--sweep", "grwth=1,2").failed(2))
        .contains("grwth");
    Path any =
        Files.writeString(
            scratch.resolve("any.drl"),
            "import org.philog.policy.*;\nrule \"any\" when Parameter(number > 1) then end\n");
    Philog.run("opt", matrix, "--policy", any, "--param", "grwth=2", "-o", "-").succeeded();
  }
}
