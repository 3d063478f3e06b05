package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Runs each bug finder on C and C++ that mixes bugs, which comments mark, with near misses. */
class FindersTest {
  private static final Path SOURCES = Path.of("src/test/sources/finders");

  /** Each is in a folder named after its finder. */
  static List<Path> programs() throws IOException {
    try (Stream<Path> files = Files.walk(SOURCES)) {
      return files.filter(Files::isRegularFile).map(SOURCES::relativize).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void reportsTheMarkedLinesOfSource(Path program) throws IOException {
    Tools.require("clang-22");
    assertFindings(program, SOURCES.resolve(program));
  }

  /** Variables stay in stack slots, and at -O1 scopes are left through a {@code switch}. */
  @ParameterizedTest
  @MethodSource("programs")
  void reportsTheMarkedLinesOfRawIr(Path program, @TempDir Path folder) throws IOException {
    Path module = folder.resolve("raw.ll");
    Tools.run(
            Tools.require("clang-22"),
            "-g",
            "-w",
            program.toString().endsWith(".c") ? "-O1" : "-O0",
            "-Xclang",
            "-disable-llvm-passes",
            "-S",
            "-emit-llvm",
            SOURCES.resolve(program),
            "-o",
            module)
        .succeeded();
    assertFindings(program, module);
  }

  private static void assertFindings(Path program, Path input) throws IOException {
    List<String> lines = Files.readAllLines(SOURCES.resolve(program));
    List<String> marked =
        IntStream.range(0, lines.size())
            .filter(n -> lines.get(n).endsWith("// found"))
            .mapToObj(n -> Integer.toString(n + 1))
            .toList();

    String goal = program.getName(0) + "(i), source_line(i, _, line)";
    List<String> rows = Philog.run("query", input, goal, "--format", "tsv").lines();

    assertThat(marked).isNotEmpty();
    assertThat(rows).map(row -> row.split("\t")[1]).hasSameElementsAs(marked);
  }
}
