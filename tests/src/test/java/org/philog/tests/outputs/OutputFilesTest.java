package org.philog.tests.outputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.cli.Main;
import org.philog.engine.io.StagedFiles;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** No output costs the user an input, an earlier result or another run's work. */
class OutputFilesTest {
  private static final String MODULE = "define void @f() {\n  ret void\n}\n";

  @TempDir Path folder;
  private Path module;

  @BeforeEach
  void writeModule() throws IOException {
    module = Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("m.ll"), MODULE);
  }

  /** Runs a shell command in the folder, with {@code philog} as a process of its own. */
  private Outcome shell(String command) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String function =
        "philog() { \"$0\" -XX:TieredStopAtLevel=1 " + Main.class.getName() + " \"$@\"; }; ";
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", function + command, java);
    builder
        .environment()
        .put(
            "CLASSPATH",
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator)));
    return Tools.run(builder.directory(folder.toFile()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "export ~/in/m.ll -o ~/in/m.ll",
        "export ~/in -o ~/link.db",
        "compare ~/in -p specialize -o ~/in/m.ll",
        "opt ~/in/m.ll -p specialize -o ~/out.ll --decisions ~/in/m.ll",
        "opt ~/in/m.ll --rules ~/r.dl -o ~/r.dl",
        "run ~/r.dl -D - -p ~/r.dl"
      })
  void anOutputOfAnotherKindNeverReplacesAnInput(String line) throws IOException {
    String rules = ".decl r(n: number) r(1). .output r";
    Files.writeString(folder.resolve("r.dl"), rules);
    Files.createSymbolicLink(folder.resolve("link.db"), module);
    Object[] words =
        Stream.of(line.split(" ")).map(word -> word.replace("~", folder.toString())).toArray();
    assertThat(Philog.run(words).failed(2)).contains("would replace the input");
    assertThat(module).hasContent(MODULE);
    assertThat(folder.resolve("r.dl")).hasContent(rules);
  }

  @Test
  void twoOutputsCannotShareAFile() {
    Path out = folder.resolve("out.ll");
    assertThat(Philog.run("opt", module, "-o", out, "--decisions", out).failed(2))
        .contains("two outputs");
  }

  @Test
  void aFailedRunKeepsTheOldDecisions() throws IOException {
    Path log = Files.writeString(folder.resolve("log.tsv"), "earlier");
    Files.writeString(module, "define");
    Philog.run("opt", module, "-p", "specialize", "-o", "-", "--decisions", log).failed(1);
    Philog.run("compare", module, "-p", "specialize", "--decisions", log).failed(1);
    assertThat(log).hasContent("earlier");
  }

  @Test
  void standardOutputByNameGoesWhereTheShellSaid() {
    shell(
            "echo before > log; { philog opt in/m.ll -o /dev/stdout; echo after; } >> log;"
                + " { echo before; philog opt in/m.ll -o /dev/fd/1; echo after; } > other")
        .succeeded();
    assertThat(folder.resolve("log")).hasContent("before\n" + MODULE + "after\n");
    assertThat(folder.resolve("other")).hasContent("before\n" + MODULE + "after\n");
  }

  @Test
  void aRelativeFolderIsMade() {
    shell("philog opt in -D build/out").succeeded();
    assertThat(folder.resolve("build/out/m.ll")).hasContent(MODULE);
  }

  @Test
  void aLinkToAFileThatIsNotThereYetIsFollowed() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.ll"), Path.of("real.ll"));
    Philog.run("opt", module, "-o", link).succeeded();
    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("real.ll")).hasContent(MODULE);
  }

  @Test
  void draftsOfAKilledRunGoAndThoseOfALiveOneStay() throws IOException {
    Path abandoned = Files.writeString(folder.resolve(".philog-1f-1"), "half");
    try (StagedFiles live = new StagedFiles()) {
      live.open(folder.resolve("live.txt")).write('x');
      assertThat(abandoned).doesNotExist();
      Files.writeString(abandoned, "half");
      shell("philog opt in/m.ll -o out.ll").succeeded();
      assertThat(abandoned).doesNotExist();
      live.commit();
    }
    assertThat(folder.resolve("live.txt")).hasContent("x");
  }

  @Test
  @Timeout(120)
  void runsMayShareAFolder() throws IOException {
    // The first run waits at a pipe while the second begins and ends.
    Path pipe = folder.resolve("in/n.ll");
    Tools.run("mkfifo", pipe).succeeded();
    Path out = folder.resolve("out");
    CompletableFuture<Outcome> first =
        CompletableFuture.supplyAsync(() -> Philog.run("opt", module, pipe, "-D", out, "-j", 1));
    Path others = Files.createDirectory(folder.resolve("others"));
    Files.writeString(others.resolve("o.ll"), MODULE);
    try (OutputStream held = Files.newOutputStream(pipe)) {
      Philog.run("opt", others, "-D", out, "--resume").succeeded();
      held.write(MODULE.getBytes(UTF_8));
    }
    first.join().succeeded();
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("m.ll", "n.ll", "o.ll");
    assertThat(Philog.run("opt", others, module, "-D", out, "--resume").err())
        .contains("kept 2 of 2");
  }

  @Test
  void freeTextInCsvStartsNoFormula() throws IOException {
    Files.writeString(folder.resolve("=1+1.ll"), MODULE);
    Files.writeString(folder.resolve("@f.ll"), MODULE);
    String goal = "'block(b, f), n = -1, a = \"+cmd\", s = \"@sum\", m = \"-2+3\"'";
    assertThat(shell("philog query =1+1.ll @f.ll " + goal + " --format csv").lines())
        .containsExactly(
            "module,b,f,n,a,s,m",
            "'=1+1.ll,@f:%0,@f,-1,'+cmd,'@sum,'-2+3",
            "'@f.ll,@f:%0,@f,-1,'+cmd,'@sum,'-2+3");
    assertThat(shell("philog compare =1+1.ll -p specialize --format csv").lines().get(1))
        .startsWith("'=1+1.ll,");
  }
}
