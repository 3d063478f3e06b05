package org.philog.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar gives the command line's rows and errors, wherever it runs. */
@Tag("packaged")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final int GOOD_MODULES = 30;
  private static final String GOAL = "priced(i, name, depth, n)";

  @TempDir static Path folder;
  @TempDir static Path sparkHome;
  private static Cluster cluster;
  private static Path gate;
  private static List<String> expectedRows;
  private static String expectedError;

  @BeforeAll
  static void start() throws IOException, InterruptedException {
    writeCorpusAndRules();
    List<String> query = new ArrayList<>(List.of(ROOT + "/philog", "query", "corpus", GOAL));
    query.addAll(List.of("--rules", "rules/main.dl", "--target", "my.target", "--format", "tsv"));
    try (Child philog = new Child(new ProcessBuilder(query), folder)) {
      assertThat(philog.status()).as(philog::err).isEqualTo(1);
      expectedRows = philog.out().lines().sorted().toList();
      expectedError =
          philog.err().lines().filter(line -> line.contains(": error: ")).collect(joining("\n"));
    }
    assertThat(expectedRows).hasSizeGreaterThan(1000).anyMatch(row -> row.contains("gate.ll"));
    assertThat(expectedError).startsWith("corpus/broken.ll:1:").hasLineCount(1);
    cluster = new Cluster(sparkHome);
    cluster.start();
  }

  private static void writeCorpusAndRules() throws IOException {
    Path corpus = Files.createDirectory(folder.resolve("corpus"));
    String matrix = Files.readString(ROOT.resolve("examples/matrix.ll"));
    for (int n = 1; n < GOOD_MODULES; n++) {
      Path part = Files.createDirectories(corpus.resolve("part " + n % 3));
      Files.writeString(part.resolve(n + ".ll"), matrix.replace("@multiply", "@multiply" + n));
    }
    gate = Files.writeString(corpus.resolve("gate.ll"), matrix);
    Files.writeString(corpus.resolve("broken.ll"), "define oops");
    Files.writeString(folder.resolve("my.target"), "format 1\nname mine\n");
    Path rules = Files.createDirectory(folder.resolve("rules"));
    Files.writeString(rules.resolve("main.dl"), "#include \"priced.dl\"\n.output priced\n");
    Files.writeString(
        rules.resolve("priced.dl"),
        """
        .decl priced(i: Instruction, target: symbol, depth: number, latency: number)
        priced(i, target, depth, n) :- instruction(i, b, _), block_depth(b, depth),
            cost(i, "latency", n), target_setting("name", target).
        """);
  }

  @AfterAll
  static void stop() throws IOException {
    if (cluster != null) {
      cluster.close();
    }
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  /** The paths are relative, and so mean nothing in an executor's folder. */
  private static List<String> arguments(String... more) {
    List<String> words = new ArrayList<>(List.of(more));
    words.addAll(List.of("corpus", "--rules", "rules/main.dl", "--target", "my.target"));
    return words;
  }

  private static void assertMatchesCommandLine(Child job, String out, String table)
      throws IOException, InterruptedException {
    assertThat(job.status()).as(job::err).isZero();
    assertThat(job.out()).isEqualTo(out + ": " + GOOD_MODULES + " done, 1 failed\n");
    assertThat(ParquetRows.of(folder.resolve(out).resolve(table))).isEqualTo(expectedRows);
    assertThat(ParquetRows.of(folder.resolve(out).resolve("errors")))
        .containsExactly("corpus/broken.ll\tinput\t" + expectedError);
  }

  @Test
  @Order(1)
  void inLocalMode() throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(arguments(ROOT + "/philog-spark", "-D", "local"));
    command.environment().put("PHILOG_OPTS", Cluster.QUICK_START);
    try (Child job = new Child(command, folder)) {
      assertMatchesCommandLine(job, "local", "relations/priced");
    }
  }

  @Test
  @Order(2)
  void onTwoWorkers() throws IOException, InterruptedException {
    Child job = cluster.submit(folder, arguments("--goal", GOAL, "-D", "whole"));
    assertMatchesCommandLine(job, "whole", "rows");
    assertThat(job.err())
        .containsPattern("Finished task \\S+ in stage 0.0 .*\\(executor 0\\)")
        .containsPattern("Finished task \\S+ in stage 0.0 .*\\(executor 1\\)")
        .doesNotContain("Lost executor");
  }

  /**
   * One module is a named pipe, which holds its task until the worker is killed. Having no size, it
   * comes last: by then other batches are committed.
   */
  @Test
  @Order(3)
  @EnabledOnOs(OS.LINUX)
  void whenAWorkerIsKilledMidway() throws IOException, InterruptedException {
    Path module = Files.move(gate, folder.resolve("gate.ll"));
    try (Child mkfifo = new Child(new ProcessBuilder("mkfifo", gate.toString()), folder)) {
      assertThat(mkfifo.status()).isZero();
    }
    Path pipe = gate.toRealPath();
    Child job;
    // Opened both ways, the pipe lets a reader in at once, and then gives it nothing.
    try (RandomAccessFile unused = new RandomAccessFile(pipe.toFile(), "rw")) {
      job = cluster.submit(folder, arguments("--goal", GOAL, "-D", "killed"));
      Child victim =
          job.await(() -> cluster.workers().stream().filter(w -> hasOpen(w, pipe)).findFirst());
      job.awaitLog("Finished task \\S+ in stage 0.0 ");
      Files.move(module, gate, StandardCopyOption.ATOMIC_MOVE);
      victim.kill();
      job.awaitLog("Lost executor");
    }
    assertMatchesCommandLine(job, "killed", "rows");
    assertThat(job.err())
        .as("a second attempt at the batch that was under way")
        .containsPattern("Finished task \\d+\\.[1-9] in stage 0.0 ");
  }

  private static boolean hasOpen(Child worker, Path file) {
    return worker.descendants().anyMatch(executor -> hasOpen(executor, file));
  }

  private static boolean hasOpen(ProcessHandle process, Path file) {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        if (Files.readSymbolicLink(descriptor).equals(file)) {
          return true;
        }
      }
      return false;
    } catch (IOException | UncheckedIOException closedMeanwhile) {
      return false;
    }
  }
}
