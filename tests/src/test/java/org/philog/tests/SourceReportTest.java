package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.philog.tests.support.Json.leaves;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Answers in terms of the source: SARIF, demangled names, and modules that lack the means. */
class SourceReportTest {
  private static final Path WITH_LINES = Path.of("src/test/files/pointers/source_names.ll");
  private static final Path WITHOUT_LINES = Path.of("src/test/files/finders/near_misses.ll");
  private static final String RESULT = "/runs/0/results/0";
  private static final String PLACE = RESULT + "/locations/0/physicalLocation";

  @Test
  void resultStandsAtItsFirstValueAndRelatesTheOthers() throws IOException {
    assertThat(sarif(WITH_LINES, "def_use(x, user), opcode(x, \"mul\")"))
        .containsEntry("/version", "2.1.0")
        .containsEntry("/runs/0/tool/driver/rules/0/id", "def_use")
        .containsEntry("/runs/0/invocations/0/executionSuccessful", "true")
        .containsEntry(RESULT + "/ruleId", "def_use")
        .containsEntry(PLACE + "/artifactLocation/uri", "file:/src/math.h")
        .containsEntry(PLACE + "/region/startLine", "3")
        .containsEntry(PLACE + "/region/startColumn", "12")
        .containsEntry(RESULT + "/relatedLocations/2/message/text", "user = @main:%0#1")
        .containsEntry(RESULT + "/relatedLocations/2/physicalLocation/region/startLine", "9");
  }

  @Test
  void namedColumnsOverrideAndStayText() throws IOException {
    String goal = "file = \"my dir/a#b.c\", line = 7, rule = \"R1\", message = \"{0} \\\"x\\\"\"";
    assertThat(sarif(WITH_LINES, goal))
        .containsEntry(RESULT + "/ruleId", "R1")
        .containsEntry(RESULT + "/message/text", "{{0}} \"x\"")
        .containsEntry(PLACE + "/artifactLocation/uri", "my%20dir/a%23b.c")
        .containsEntry(PLACE + "/region/startLine", "7")
        .doesNotContainKey(PLACE + "/region/startColumn");
  }

  @Test
  void colonInAFileNameStartsNoScheme() throws IOException {
    assertThat(sarif(WITH_LINES, "file = \"a:b/c.c\", line = 1"))
        .containsEntry(PLACE + "/artifactLocation/uri", "a%3Ab/c.c");
  }

  @Test
  void inlinedCodeRelatesTheCallThatItCameFrom() throws IOException {
    assertThat(sarif(WITH_LINES, "opcode(x, \"mul\")"))
        .containsEntry(PLACE + "/region/startLine", "3")
        .containsEntry(RESULT + "/relatedLocations/0/message/text", "x is inlined here")
        .containsEntry(RESULT + "/relatedLocations/0/physicalLocation/region/startLine", "5");
  }

  @Test
  void withoutLinesAResultStandsAtTheModule() throws IOException {
    Outcome outcome =
        Philog.run(
            "query", WITHOUT_LINES, "use_after_free(i)", "--format", "sarif", "--fail-on-rows");
    assertThat(outcome.failed(1)).contains("no debug information", "-g");
    assertThat(leaves(outcome.out()))
        .containsEntry(PLACE + "/artifactLocation/uri", WITHOUT_LINES.toString())
        .doesNotContainKey(PLACE + "/region/startLine");
  }

  @Test
  void logOwnsUpToAnInputThatFailed(@TempDir Path folder) throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.ll"), "define");
    Outcome outcome = Philog.run("query", WITH_LINES, broken, "loop(l)", "--format", "sarif");
    assertThat(outcome.failed(1)).contains("broken.ll");
    assertThat(leaves(outcome.out()))
        .containsEntry("/runs/0/invocations/0/executionSuccessful", "false")
        .doesNotContainKey(RESULT + "/ruleId");
  }

  @Test
  void onlyAQueryForTheSourceAsksForDebugInformation() {
    assertThat(Philog.run("query", WITHOUT_LINES, "source_line(i, f, l)").err()).contains("-g");
    assertThat(Philog.run("query", WITHOUT_LINES, "function(f)").err()).isEmpty();
    assertThat(Philog.run("query", WITH_LINES, "source_location(i, f, l, c)").err()).isEmpty();
  }

  @Test
  void namesAreDemangled(@TempDir Path folder) throws IOException {
    Tools.require("llvm-cxxfilt-22");
    Path module =
        Files.writeString(
            folder.resolve("names.ll"),
            """
            declare void @_ZN5shape4areaEi()
            declare void @_RNvCs1234_5words5count()
            declare void @"--help"()
            declare void @_Zoo()
            """);
    assertThat(Philog.run("query", module, "demangled_name(_, name)", "--format", "tsv").lines())
        .contains("shape::area(int)", "words::count", "--help")
        .hasSize(4);
  }

  private static Map<String, String> sarif(Path module, String goal) throws IOException {
    return leaves(Philog.run("query", module, goal, "--format", "sarif").succeeded());
  }
}
