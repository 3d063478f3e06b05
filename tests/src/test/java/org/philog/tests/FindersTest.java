package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Runs each bug finder on C and C++ that mixes bugs, which comments mark, with near misses. */
class FindersTest {
  private static final Path SOURCES = Path.of("src/test/sources/finders");
  private static final Path FINDERS =
      Path.of("../rules/src/main/resources/org/philog/rules/finders");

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

  /** A user's file sees only public relations, and adds to the library's by their full names. */
  @Test
  void findersWorkAsAUsersOwn(@TempDir Path folder) throws IOException {
    Tools.require("clang-22");
    StringBuilder copy = new StringBuilder();
    try (Stream<Path> files = Files.list(FINDERS)) {
      for (Path file : files.filter(each -> !each.endsWith("findings.dl")).toList()) {
        copy.append(Files.readString(file));
      }
    }
    String own =
        copy.toString()
            .replaceAll("(?m)^(finding_step|finding_rule|step_note|idle_relation)\\(", "philog.$0")
            .replaceAll("(?m)^finding\\(", "copied(");
    Path rules =
        Files.writeString(
            folder.resolve("copy.dl"),
            own + ".decl copied(rule: symbol, at: Instruction, subject: Value, message: symbol)\n");
    String source = "src/test/sources/scan/misuse.c";
    assertThat(Philog.run("query", source, "--rules", rules, "copied(r, i, p, m)").lines())
        .hasSizeGreaterThan(10)
        .isEqualTo(Philog.run("query", source, "finding(r, i, p, m)").lines());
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
