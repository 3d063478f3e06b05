package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.philog.tests.support.Json.leaves;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** {@code philog scan}: what it finds among near misses, and how it reports that. */
class ScanTest {
  private static final Path SOURCES = Path.of("src/test/sources/scan");
  private static final String RESULT = "/runs/0/results/0";
  private static final String PLACE = RESULT + "/locations/0/physicalLocation";
  private static final String FINGERPRINT = RESULT + "/partialFingerprints/primaryLocationLineHash";
  private static final String FAULT =
      """
      #include <stdlib.h>
      struct box { int size; char *text; };
      static void release(void *p) { free(p); }
      char first(struct box *box) {
        release(box->text);
        return box->text[0];
      }
      """;

  @TempDir Path folder;

  @BeforeEach
  void requireClang() {
    Tools.require("clang-22");
  }

  @ParameterizedTest
  @ValueSource(strings = {"leaks.c", "owners.c", "misuse.c", "commands.c", "classes.cpp"})
  void reportsTheMarkedLinesAndNoOthers(String name) throws IOException {
    List<String> lines = Files.readAllLines(SOURCES.resolve(name));
    List<String> marked = new ArrayList<>();
    for (int n = 0; n < lines.size(); n++) {
      Matcher mark = Pattern.compile("// ([a-z]+-[a-z-]+)$").matcher(lines.get(n));
      if (mark.find()) {
        marked.add((n + 1) + " " + mark.group(1));
      }
    }
    String report = Philog.run("scan", SOURCES.resolve(name)).succeeded();
    assertThat(Pattern.compile("(?m)^\\S+?:(\\d+):.*\\[(.*)]$").matcher(report).results())
        .map(found -> found.group(1) + " " + found.group(2))
        .isNotEmpty()
        .isEqualTo(marked);
  }

  @Test
  void showsTheSentenceTheLineAndThePath() throws IOException {
    Outcome outcome = Philog.run("scan", write("box.c", FAULT), "--fail-on-rows");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out().replace(folder.toRealPath() + "/", ""))
        .isEqualTo(
            """
            box.c:6:10: error: 'box->text' is used after it was freed. [use-after-free]
                   6 | return box->text[0];
                     |        ^
              1. box.c:3:32: 'free' frees the memory.
                   3 | static void release(void *p) { free(p); }
              2. box.c:5:3: 'release' returns with the memory freed.
                   5 | release(box->text);
              3. box.c:6:10: The freed memory is used.

            (1 finding)
            """);
  }

  @Test
  void aPathLeadsThroughVariadicArguments() throws IOException {
    Path source =
        write(
            "run.c",
            """
            #include <stdarg.h>
            #include <stdio.h>
            #include <stdlib.h>
            static void fill(char *to, const char *format, ...) {
              va_list arguments;
              va_start(arguments, format);
              vsprintf(to, format, arguments);
              va_end(arguments);
            }
            int main(void) {
              char command[99];
              fill(command, "ls %s", getenv("HOME"));
              return system(command);
            }
            """);
    assertThat(Philog.run("scan", source).succeeded())
        .containsSubsequence(
            "run.c:12:26: The text comes from outside",
            "run.c:12:3: The text passes through 'fill'",
            "run.c:7:3: The text passes through 'vsprintf'",
            "run.c:13:10: 'system' runs the command");
  }

  @Test
  void logHasRulesFlowsAndColumnsInCodeUnits() throws IOException {
    Path source = write("src/box.c", FAULT.replace("  return", "  /* é😀 */ return"));
    Map<String, String> log = leaves(sarif(source));
    String rule = "/runs/0/tool/driver/rules/" + log.get(RESULT + "/ruleIndex");
    String step = RESULT + "/codeFlows/0/threadFlows/0/locations/1/location";
    assertThat(log)
        .containsEntry("/runs/0/columnKind", "utf16CodeUnits")
        .containsEntry(rule + "/id", "use-after-free")
        .containsKeys(
            rule + "/shortDescription/text", rule + "/fullDescription/text", rule + "/help/text")
        .containsKey("/runs/0/tool/driver/rules/5/id")
        .containsEntry(PLACE + "/artifactLocation/uri", "src/box.c")
        .containsEntry(PLACE + "/region/startColumn", "20")
        .containsEntry(PLACE + "/region/endColumn", "23")
        .containsEntry(step + "/physicalLocation/region/startLine", "5");
  }

  @Test
  void pathsAreRelativeThroughALink(@TempDir Path elsewhere) throws IOException {
    write("src/box.c", FAULT);
    Path link = Files.createSymbolicLink(elsewhere.resolve("link"), folder);
    assertThat(leaves(sarif(link.resolve("src/box.c"))))
        .containsEntry(PLACE + "/artifactLocation/uri", "src/box.c");
  }

  @Test
  void baselineOutlivesEditsAndLetsNewFindingsThrough() throws IOException {
    Path source = write("box.c", FAULT);
    String before = sarif(source);
    Path baseline = write("known.sarif", before);
    String second = "char second(char *p) {\n  free(p);\n  return *p;\n}\n";
    write("box.c", "// A new line.\n" + FAULT.replace("  return", "\treturn  ") + second);

    assertThat(leaves(sarif(source))).containsEntry(FINGERPRINT, leaves(before).get(FINGERPRINT));
    assertThat(
            Philog.run("scan", source, "--source-root", folder, "--baseline", baseline).succeeded())
        .contains("box.c:11:10: error: 'p'", "(1 finding, 1 more in the baseline)");
  }

  @Test
  void badBaselineIsRefused() throws IOException {
    Path source = write("box.c", FAULT);
    assertThat(
            Philog.run("scan", source, "--baseline", write("a.sarif", "{\"runs\": [\n?")).failed(1))
        .contains("a.sarif:2:", "error: the baseline is not JSON");
    assertThat(Philog.run("scan", source, "--baseline", write("b.sarif", "[]")).failed(1))
        .contains("not a SARIF log");
    Path binary = Files.write(folder.resolve("c.sarif"), new byte[] {0, 0, -1, -2, 1});
    assertThat(Philog.run("scan", source, "--baseline", binary).failed(1))
        .contains("c.sarif: error: the baseline is not text");
  }

  @Test
  void baselineThatCanMatchNothingIsRefused() throws IOException {
    Path source = write("box.c", FAULT);
    Path foreign = write("a.sarif", sarif(source).replace("\"philog\"", "\"CodeQL\""));
    assertThat(Philog.run("scan", source, "--baseline", foreign).failed(1))
        .contains("a.sarif: error: the baseline is a log of CodeQL");
    Path rows =
        write(
            "b.sarif",
            Philog.run("query", source, "use_after_free(i)", "--format", "sarif").succeeded());
    assertThat(Philog.run("scan", source, "--baseline", rows).failed(1))
        .contains("b.sarif: error: the baseline has results without fingerprints");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void baselineMayBeSavedByAWindowsShell(String charset) throws IOException {
    Path source = write("box.c", FAULT);
    String log = "\uFEFF" + sarif(source).replace("\n", "\r\n");
    Path baseline = Files.writeString(folder.resolve("known.sarif"), log, Charset.forName(charset));
    assertThat(
            Philog.run("scan", source, "--source-root", folder, "--baseline", baseline).succeeded())
        .contains("(0 findings, 1 more in the baseline)");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-8, false", "ISO-8859-1, false"})
  void sourceReadsAlikeHoweverItWasSaved(String charset, boolean hasMark) throws IOException {
    String text =
        """
        void free(void *); char a(char *p) { free(p); /* é« */ return *p; }
        // Größe: philog-ignore(use-after-free)
        char b(char *p) { free(p); return *p; }
        """;
    Path source = write("saved.c", text);
    Map<String, String> clean = leaves(sarif(source));
    String saved = (hasMark ? "\uFEFF" : "") + text.replace("\n", "\r\n");
    Files.writeString(source, saved, Charset.forName(charset));
    assertThat(leaves(sarif(source)))
        .isEqualTo(clean)
        .containsEntry(PLACE + "/region/startColumn", "63");
    assertThat(Philog.run("scan", source).succeeded())
        .contains("/* é« */", "(1 finding, 1 suppressed)");
  }

  @Test
  void onlyACommentSuppresses() throws IOException {
    Path source =
        write(
            "quiet.c",
            """
            void free(void *);
            char a(char *p) { free(p); return *p + *"// philog-ignore(use-after-free)"; }
            char b(char *p) { free(p); return *p + *"//"; } /* philog-ignore(x) philog-ignore(use-after-free) */
            /* The pool keeps it.
               philog-ignore(use-after-free) */
            char c(char *p) { free(p); return *p; }
            """);
    assertThat(Philog.run("scan", source).succeeded())
        .contains("quiet.c:2:35: error", "(1 finding, 2 suppressed)");
  }

  @Test
  void pathSaysWhereEachTestLeads() throws IOException {
    Path source =
        write(
            "branch.c",
            """
            #include <stdlib.h>
            int f(int n) {
              char *p = malloc(4);
              if (!p)
                return 0;
              return n;
            }
            """);
    assertThat(Philog.run("scan", source).succeeded())
        .contains("branch.c:4:7: This test leads to line 6.");
  }

  @Test
  void habitOfUntestedAllocationsIsOneFinding() throws IOException {
    StringBuilder text = new StringBuilder("#include <stdlib.h>\n");
    for (int n = 0; n < 40; n++) {
      text.append("char *f%d(void) { char *p = malloc(4); *p = 0; return p; }\n".formatted(n));
    }
    Path source = write("careless.c", text.toString());
    assertThat(Philog.run("scan", source).succeeded())
        .contains("the others are not listed", "(1 finding)");
    Path rules = write("all.dl", "philog.list_every_allocation().\n");
    assertThat(Philog.run("scan", source, "--rules", rules).succeeded()).contains("(40 findings)");
  }

  @Test
  void idleRelationIsNotDerived() throws IOException {
    String finder =
        """
        .decl costly(call: Instruction)
        costly(call) :- direct_call(call, "@release").
        philog.finding("mine", call, call, "Found.") :- costly(call).
        """;
    Path source = write("box.c", FAULT);
    assertThat(Philog.run("scan", source, "--rules", write("a.dl", finder)).succeeded())
        .contains("[mine]");
    Path idle = write("b.dl", finder + "philog.idle_relation(\"costly\").\n");
    assertThat(Philog.run("scan", source, "--rules", idle).succeeded()).doesNotContain("[mine]");
    assertThat(Philog.run("query", source, "idle_relation(r)").succeeded())
        .contains("philog.injection_step");
  }

  @Test
  void commentSuppressesItsRuleOnItsLine() throws IOException {
    Path source =
        write(
            "quiet.c",
            """
            #include <stdlib.h>
            char a(char *p) { free(p); return *p; } // philog-ignore(use-after-free)
            char b(char *p) { free(p); return *p; }
            /* philog-ignore(double-free, use-after-free): the pool keeps it. */
            char c(char *p) { free(p); return *p; }
            char d(char *p) { free(p); return *p; } // philog-ignore(double-free)
            """);
    assertThat(Philog.run("scan", source).succeeded())
        .contains("quiet.c:3:35: error", "quiet.c:6:35: error", "(2 findings, 2 suppressed)");
  }

  @Test
  void usersFinderJoinsTheOthers() throws IOException {
    Path rules =
        write(
            "mine.dl",
            """
            philog.finding("no-release", call, p, "{} goes to release.") :-
                direct_call(call, "@release"), call_argument(call, 0, p).
            """);
    assertThat(Philog.run("scan", write("box.c", FAULT), "--rules", rules).succeeded())
        .contains("box.c:5:3: warning: 'box->text' goes to release. [no-release]", "(2 findings)");
  }

  @Test
  void findingInAHeaderIsReportedOnce() throws IOException {
    write("box.h", FAULT.replace("char first", "static char first"));
    write("a.c", "#include \"box.h\"\nchar a(struct box *b) { return first(b); }\n");
    write("b.c", "#include \"box.h\"\nchar b(struct box *b) { return first(b); }\n");
    assertThat(Philog.run("scan", folder).succeeded()).contains("box.h:6:10", "(1 finding)");
  }

  private String sarif(Path source) {
    return Philog.run("scan", source, "--format", "sarif", "--source-root", folder).succeeded();
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
