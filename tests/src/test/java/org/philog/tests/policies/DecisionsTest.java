package org.philog.tests.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** How decisions name things, that they can be replayed, and that LLVM carries them out. */
class DecisionsTest {
  /** No value has a name, and {@code ssa} renumbers them all. */
  private static final String PROGRAM =
      """
      define void @put(ptr %0, i64 %1) {
        store volatile i64 %1, ptr %0
        ret void
      }
      define void @fill(ptr %0, i64 %1) {
        %3 = alloca i64
        store i64 0, ptr %3
        %4 = load i64, ptr %3
        br label %5
      5:
        %6 = load i64, ptr %3
        call void @put(ptr %0, i64 %6)
        %7 = add i64 %6, 1
        store i64 %7, ptr %3
        %8 = icmp ne i64 %7, %1
        br i1 %8, label %5, label %9
      9:
        ret void
      }
      define void @main(ptr %0) {
        call void @fill(ptr %0, i64 4000)
        ret void
      }
      """;

  private static final String PASSES = "ssa,specialize,inline,unroll";

  @TempDir Path folder;
  private Path module;
  private Path log;

  @BeforeEach
  void writeModule() throws IOException {
    module = Files.writeString(folder.resolve("m.ll"), PROGRAM);
    log = folder.resolve("log.tsv");
  }

  private String rewrite(String passes, Object policy, Path decisions) {
    var done =
        Philog.run(
            "opt", module, "-p", passes, "--policy", policy, "--decisions", decisions, "-o", "-");
    assertThat(done.err()).isEmpty();
    return done.out();
  }

  /** Some columns of a pass's lines in the log. */
  private List<String> logged(String pass, String... columns) throws IOException {
    List<String> lines = Files.readAllLines(log);
    List<String> header = List.of(lines.get(0).split("\t"));
    List<String> found = new ArrayList<>();
    for (String line : lines) {
      String[] cells = line.split("\t", -1);
      if (cells[header.indexOf("pass")].equals(pass)) {
        found.add(
            String.join(
                    " ", Arrays.stream(columns).map(name -> cells[header.indexOf(name)]).toList())
                .strip());
      }
    }
    return found;
  }

  @Test
  void decisionsNameThingsAsTheInputDoes() throws IOException {
    rewrite(PASSES, "all", log);
    assertThat(logged("inline", "call", "caller", "callee", "copy"))
        .containsExactly(
            "@fill:%5#1 @fill @put",
            "@main:%1#0 @main @fill", "@fill:%5#1 @fill @put @fill.specialized.1");
    assertThat(logged("unroll", "loop")).containsOnly("@fill:%5");
  }

  @Test
  void aLogReplaysToTheSameModule() {
    assertThat(rewrite(PASSES, "all", log))
        .contains("alwaysinline", "unroll.count")
        .isEqualTo(rewrite(PASSES, log, folder.resolve("again.tsv")));
  }

  @Test
  void llvmCarriesOutAReplayedTableAsASpreadsheetSavesIt() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("model.csv"),
            "\uFEFFcall,loop,factor,verdict\r\n\"@fill:%5#1\",,,0\r\n,@fill:%5,4.0,TRUE\r\n@main:%1#0,,,1\r\n\r\n");
    Path hinted =
        Files.writeString(folder.resolve("hinted.ll"), rewrite("ssa,inline,unroll", table, log));
    assertThat(logged("inline", "outcome")).containsExactly("forbidden", "applied");
    String optimized = Tools.run(Tools.require("opt-22"), "-S", "-O2", hinted).out();
    assertThat(optimized).doesNotContain("call void @fill");
    // The count of 4,000 leaves no remainder.
    assertThat(
            optimized
                .substring(optimized.indexOf("@main"))
                .lines()
                .filter(line -> line.contains("call void @put")))
        .hasSize(4);
  }

  @Test
  void aModelsVerdictHoldsWhateverOutcomeItsLineKept() throws IOException {
    String kept = "\tover the policy's limit\n";
    Path table =
        Files.writeString(
            folder.resolve("model.tsv"),
            "call\tverdict\toutcome\n@fill:%5#1\taccepted" + kept + "@main:%1#0\t1" + kept);
    rewrite("inline", table, log);
    assertThat(logged("inline", "outcome")).containsExactly("left alone", "applied");
  }

  @Test
  void aLineThatMissesItsFunctionsCandidatesIsReported() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("model.csv"),
            "call,verdict\n@elsewhere:%1,1\n@fill:%loop#1,1\n@fill:%5#1,1\n@main:%7,0\n");
    assertThat(Philog.run("opt", module, "-p", "inline", "--policy", table, "-o", "-").err())
        .isEqualTo("model.csv:3: warning: the line matches no candidate (2 such lines)\n");
  }

  @Test
  void aTableOfSeveralModulesSpeaksOfEachAlone() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("model.tsv"),
            "module\tcall\tverdict\nelsewhere/m.ll\t@main:%1#0\trejected\nother.ll\t@fill:%5#1\trejected\n");
    rewrite("inline", table, log);
    assertThat(logged("inline", "verdict")).containsExactly("none", "rejected");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "call/@main:%1#0|1:1: error: the header has no column verdict",
        "call,verdict/@main:%1#0,maybe|2:1: error: the verdict is 'maybe'",
        "callee,verdict/@put,1|2:1: error: the line names no candidate",
        "loop,factor,verdict/@fill:%5,four,1|2:1: error: the factor is 'four'",
        "call,verdict/@main:%1#0,1,1|2:1: error: 3 cells, but the header has 2"
      })
  void aBadTableIsReportedAtItsLine(String lines, String error) throws IOException {
    Path table = Files.writeString(folder.resolve("model.csv"), lines.replace('/', '\n'));
    var done = Philog.run("opt", module, "-p", "inline", "--policy", table, "-o", "-");
    assertThat(done.status()).isEqualTo(1);
    assertThat(done.err()).contains("model.csv:" + error);
  }

  @Test
  void aStaleProfileIsReported() throws IOException {
    Files.writeString(
        module,
        """
        define void @fresh() !prof !3 { ret void }
        define void @edited() { ret void }
        !llvm.module.flags = !{!0}
        !0 = !{i32 1, !"ProfileSummary", !1}
        !1 = !{!2}
        !2 = !{!"ProfileFormat", !"InstrProf"}
        !3 = !{!"function_entry_count", i64 7}
        """);
    assertThat(Philog.run("opt", module, "-p", "inline", "-o", "-").err())
        .contains("warning: the profile is stale: it has no counts that fit @edited,");
  }
}
