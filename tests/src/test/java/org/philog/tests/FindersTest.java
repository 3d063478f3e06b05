package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Runs each bug finder on C that mixes bugs, which comments mark, with near misses. */
class FindersTest {
  @ParameterizedTest
  @ValueSource(strings = {"unchecked_allocation", "use_after_free", "tainted_command"})
  void reportsTheMarkedLinesAndNoOthers(String finder) throws IOException {
    Tools.require("clang-22");
    Path source = Path.of("src/test/sources", finder + ".c");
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
