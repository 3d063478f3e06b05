package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  void reportsTheMarkedLinesAndNoOthers(Path program) throws IOException {
    Tools.require("clang-22");
    Path finder = program.getName(0);
    Path source = SOURCES.resolve(program);
    List<String> lines = Files.readAllLines(source);
    List<String> marked =
        IntStream.range(0, lines.size())
            .filter(n -> lines.get(n).endsWith("// found"))
            .mapToObj(n -> Integer.toString(n + 1))
            .toList();

    List<String> rows =
        Philog.run("query", source, finder + "(i), source_line(i, _, line)", "--format", "tsv")
            .lines();

    assertThat(marked).isNotEmpty();
    assertThat(rows).map(row -> row.split("\t")[1]).hasSameElementsAs(marked);
  }
}
