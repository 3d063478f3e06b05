package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Runs each of the project's file tests through {@code philog test}. */
class FileTestsTest {
  @TestFactory
  List<DynamicTest> projectsOwn() throws IOException {
    return under(Path.of("src/test/files"));
  }

  @TestFactory
  List<DynamicTest> examples() throws IOException {
    return under(Philog.ROOT.resolve("examples/tests"));
  }

  @Test
  void souffleDerivesTheSameStructure() {
    Tools.optional("souffle");
    Philog.run("test", "--engine", "souffle", "src/test/files/structure").succeeded();
  }

  private static List<DynamicTest> under(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      List<DynamicTest> tests =
          paths
              .filter(path -> path.toString().endsWith(".ll"))
              .sorted()
              .map(file -> dynamicTest(folder.relativize(file).toString(), () -> passes(file)))
              .toList();
      assertThat(tests).isNotEmpty();
      return tests;
    }
  }

  private static void passes(Path file) {
    assertThat(Philog.run("test", "--invariants", file).lines()).endsWith("1 passed, 0 failed");
  }
}
