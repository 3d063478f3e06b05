package org.philog.tests.projects;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.philog.cli.Main;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

class ResumeTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000);

  @TempDir Path folder;
  private Path corpus;
  private Path out;

  @BeforeEach
  void writeModules() throws IOException {
    corpus = Corpus.write(folder.resolve("in"), 6);
    out = folder.resolve("out");
  }

  private String facts(Object... more) {
    List<Object> words = new ArrayList<>(List.of("facts", corpus, "-D", out, "--resume"));
    words.addAll(List.of(more));
    Outcome outcome = Philog.run(words.toArray());
    outcome.succeeded();
    return outcome.err();
  }

  @Test
  @Timeout(120)
  void afterAKillFinishedModulesAreKept() throws IOException, InterruptedException {
    // Reading a pipe that nobody writes holds the run at this module.
    Path held = corpus.resolve("m003.ll");
    Files.delete(held);
    Tools.run("mkfifo", held).succeeded();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process run =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "facts",
                corpus.toString(),
                "-D",
                out.toString(),
                "--relations",
                "loop,cfg_edge",
                "-j",
                "1")
            .start();
    try {
      Path journal = out.resolve(".philog-resume");
      while (run.isAlive() && !(Files.exists(journal) && Files.readAllLines(journal).size() == 4)) {
        Thread.sleep(20);
      }
      assertThat(run.isAlive()).isTrue();
    } finally {
      run.destroyForcibly().waitFor();
    }
    Files.delete(held);
    Files.writeString(held, Corpus.module(3));
    Files.writeString(out.resolve(".philog-resume"), "a line cut sh", APPEND);
    Files.writeString(
        Files.createDirectories(out.resolve("m003")).resolve(".philog-1f-1"), "draft");
    Path kept = Files.setLastModifiedTime(out.resolve("m002/loop.facts"), LONG_AGO);

    assertThat(facts("--relations", "loop,cfg_edge")).contains("kept 3 of 6");
    assertThat(Files.getLastModifiedTime(kept)).isEqualTo(LONG_AGO);
    assertThat(facts("--relations", "loop,cfg_edge")).contains("kept 6 of 6");
    Philog.run("facts", corpus, "-D", folder.resolve("fresh"), "--relations", "loop,cfg_edge")
        .succeeded();
    assertThat(Corpus.contents(out)).isEqualTo(Corpus.contents(folder.resolve("fresh")));
  }

  @Test
  void aModuleWhoseInputOrOutputChangedIsDoneAgain() throws IOException {
    facts("--relations", "loop");
    Files.writeString(corpus.resolve("m001.ll"), Corpus.module(2));
    Files.delete(out.resolve("m005/loop.facts"));
    Files.writeString(out.resolve("m003/loop.facts"), "");
    assertThat(facts("--relations", "loop", "--timeout", 100, "-j", 3)).contains("kept 3 of 6");
    assertThat(Files.readAllLines(out.resolve("m001/loop.facts"))).hasSize(2);
    assertThat(Files.readAllLines(out.resolve("m003/loop.facts"))).hasSize(3);
    assertThat(out.resolve("m005/loop.facts")).isEmptyFile();
  }

  @Test
  void otherRulesMakeEveryModuleDue() throws IOException {
    Path included = Files.writeString(folder.resolve("value.dl"), "mine(1).");
    Path rules =
        Files.writeString(folder.resolve("r.dl"), ".decl mine(n: number)\n#include \"value.dl\"\n");
    facts("--relations", "mine", "--rules", rules);
    Files.writeString(included, "mine(2).");
    assertThat(facts("--relations", "mine", "--rules", rules))
        .contains("other options", "kept 0 of 6");
    assertThat(out.resolve("m004/mine.facts")).hasContent("2");
  }

  @Test
  void aChangedHeaderMakesItsSourceDue() throws IOException {
    Tools.require("clang-22");
    Files.writeString(corpus.resolve("s.c"), "#include \"s.h\"\n");
    Files.writeString(corpus.resolve("s.h"), "void f(void) {}");
    facts("--relations", "function");
    assertThat(facts("--relations", "function")).contains("kept 7 of 7");
    Files.writeString(corpus.resolve("s.h"), "void g(void) {}");
    assertThat(facts("--relations", "function")).contains("kept 6 of 7");
    assertThat(out.resolve("s/function.facts")).hasContent("@g");
  }

  @Test
  void keptModulesStillReportTheirDecisions() throws IOException {
    Path log = folder.resolve("decisions.tsv");
    Object[] command = {
      "opt", corpus, "-p", "specialize", "-D", out, "--decisions", log, "--resume"
    };
    Philog.run(command).succeeded();
    String decisions = Files.readString(log);
    Map<String, String> modules = Corpus.contents(out);
    Files.delete(out.resolve("m002.ll"));
    assertThat(Philog.run(command).err()).contains("kept 5 of 6");
    assertThat(Files.readString(log)).contains("m001.ll", "m002.ll").isEqualTo(decisions);
    assertThat(Corpus.contents(out)).isEqualTo(modules);
  }

  @Test
  void aModuleRewrittenInPlaceIsNotRewrittenTwice() {
    Philog.run("opt", corpus, "-p", "lcssa", "-D", corpus).succeeded();
    assertThat(Philog.run("opt", corpus, "-p", "lcssa", "-D", corpus, "--resume").err())
        .contains("kept 6 of 6");
  }
}
