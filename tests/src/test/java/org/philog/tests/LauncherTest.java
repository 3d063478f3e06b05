package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/**
 * The launcher and the packaged jars, from the distribution unpacked read-only in a path with a
 * space.
 */
class LauncherTest {
  @TempDir static Path folder;
  private static Path lib;
  private static Path link;

  @BeforeAll
  static void install() throws IOException {
    Path archive;
    try (Stream<Path> built =
        Files.list(Files.createDirectories(Philog.ROOT.resolve("cli/target")))) {
      archive = built.filter(file -> file.toString().endsWith(".tar.gz")).findFirst().orElse(null);
    }
    assumeTrue(archive != null, "needs Maven's package phase");
    Path home = Files.createDirectories(folder.resolve("my tools"));
    Tools.run("tar", "-xzf", archive, "-C", home, "--strip-components=1").succeeded();
    Tools.run("chmod", "-R", "a+rX,a-w", home).succeeded();
    Tools.run("chmod", "a+rwx", folder).succeeded();
    lib = home.resolve("lib");
    Path script = home.resolve("bin/philog");
    link = Files.createSymbolicLink(folder.resolve("link"), folder.relativize(script));
    Files.copy(Philog.ROOT.resolve("examples/matrix.ll"), folder.resolve("a module.ll"));
  }

  private static Outcome shell(String script) {
    List<String> words = new ArrayList<>(List.of("sh", "-c", script, link.toString()));
    if ("root".equals(System.getProperty("user.name"))) {
      // Nothing is read-only to root.
      words.addAll(0, List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().put("LC_ALL", "C");
    command.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    command.environment().remove("PHILOG_OPTS");
    return Tools.run(command);
  }

  @Test
  void aBatchShowsProgressOnlyOnATerminal() {
    Tools.require("script");
    // The second module is a pipe, which is written once the bar has shown.
    String shown =
        shell(
                """
                mkdir batch && cp 'a module.ll' batch/a.ll && mkfifo batch/b.ll && : >screen
                (until grep -q '1/2' screen || [ $((n += 1)) -gt 600 ]; do sleep .1; done
                  : >batch/b.ll) &
                TERM=xterm P=$0 script -fqec '"$P" query batch "loop_depth(l, 3)"' screen
                """)
            .succeeded();
    assertThat(shown).contains("[##########..........] 1/2", "(1 row)");
    assertThat(shell("rm batch/b.ll; : >batch/b.ll; \"$0\" query batch 'loop(l)'").err()).isEmpty();
  }

  @Test
  void runsThroughALinkInTheCallersFolder() {
    Outcome outcome = shell("\"$0\" query 'a module.ll' 'recursive(f)' --format tsv");
    assertThat(outcome).isEqualTo(new Outcome(0, "@power\n", ""));
    assertThat(shell("./link query absent.ll 'loop(l)'").failed(1)).startsWith("absent.ll: error");
    assertThat(shell("./link --version").succeeded()).matches("philog \\d+\\.\\d+\\.\\d+\n");
  }

  @Test
  void rewritesAModuleAndLeavesItsOwnFolderAlone() throws IOException {
    shell("./link opt 'a module.ll' -p sccp,specialize,lsr -o out.ll").succeeded();
    assertThat(Files.readString(folder.resolve("out.ll")))
        .contains("define ")
        .isNotEqualTo(Files.readString(folder.resolve("a module.ll")));
    try (Stream<Path> files = Files.list(lib)) {
      assertThat(files).allMatch(file -> file.toString().endsWith(".jar"));
    }
  }

  @Test
  void neitherTheCheckoutsJarsNorTheDistributionsHoldSpark() throws IOException {
    for (Path jars : List.of(lib, Philog.ROOT.resolve("cli/target/lib"))) {
      List<String> entries = new ArrayList<>();
      try (DirectoryStream<Path> files = Files.newDirectoryStream(jars, "*.jar")) {
        for (Path file : files) {
          try (ZipFile jar = new ZipFile(file.toFile())) {
            jar.stream().map(ZipEntry::getName).forEach(entries::add);
          }
        }
      }
      assertThat(entries.contains("org/philog/cli/Main.class")).isTrue();
      assertThat(entries)
          .filteredOn(name -> name.matches("(org/(philog|apache)/(spark|hadoop)|scala)/.*"))
          .isEmpty();
    }
  }

  @Test
  void trainingSucceedsAndItsClassesComeFromTheArchive() throws IOException {
    shell(
            "PHILOG_OPTS=-Xlog:class+load:file=loaded ./link query 'a module.ll' 'loop(l)' --format=tsv")
        .succeeded();
    try (Stream<Path> copies = Files.list(folder.resolve("cache/philog"))) {
      Path copy =
          copies
              .filter(each -> each.toFile().getName().startsWith("copy-"))
              .findFirst()
              .orElseThrow();
      assertThat(Files.readString(copy.resolve("archive.log"))).doesNotContain(": error: ");
    }
    assertThat(Files.readString(folder.resolve("loaded")))
        .contains("org.philog.cli.command.QueryCommand source: shared objects file")
        .contains("org.objectweb.asm.ClassWriter source: shared objects file")
        .contains("picocli.CommandLine source: shared objects file")
        .doesNotContain("org.drools");
  }

  @Test
  void opensANameThatIsNotAsciiUnderTheCLocale() {
    String script =
        "name=$(printf 'caf\\303\\251.ll'); cp 'a module.ll' \"$name\";"
            + " ./link query \"$name\" 'recursive(f)' --format tsv; rm \"$name\"";
    assertThat(shell(script)).isEqualTo(new Outcome(0, "@power\n", ""));
  }

  @Test
  void theUserMayChooseTheCollectorAndTheHeap() {
    String query = "./link query 'a module.ll' 'recursive(f)' --format tsv";
    assertThat(shell("PHILOG_OPTS='-XX:+UseParallelGC -Xmx32m' " + query))
        .isEqualTo(new Outcome(0, "@power\n", ""));
  }

  @Test
  void aClosedPipeIsQuiet() {
    String goal = "'opcode(i, a), opcode(j, b)'";
    assertThat(shell("./link query 'a module.ll' " + goal + " --format tsv | head -n 1 | wc -l"))
        .isEqualTo(new Outcome(0, "1\n", ""));
  }
}
