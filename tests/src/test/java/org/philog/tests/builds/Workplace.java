package org.philog.tests.builds;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** A folder with a small program, in which shell commands can call the launcher as philog. */
final class Workplace {
  /** {@code sum} is worth a clone for each mode, and its loop is worth reducing. */
  static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      static int scale(int x, int mode) {
        return mode == 1 ? x * 3 : mode == 2 ? x / 7 + rand() : x;
      }
      __attribute__((noinline)) static long sum(const int *a, int n, int mode) {
        long s = 0;
        for (int i = 0; i < n; i++) {
          if (a[3 * i] & 1) s += scale(a[3 * i], mode); else s ^= i;
        }
        return s;
      }
      int main(int count, char **words) {
        int *a = malloc(3000 * sizeof *a);
        for (int i = 0; i < 3000; i++) a[i] = i * count;
        printf("%ld %ld\\n", sum(a, 1000, 1), sum(a, 900 + count, 0));
        free(a);
      }
      """;

  static final String PRINTED = "2196328 563470\n";

  /** A policy that is asked about everything, and accepts nothing. */
  static final String NEVER =
      "import org.philog.policy.*;\nrule \"no\" when $c : Choice() then $c.reject(); end\n";

  final Path folder;
  private final Path temporary;

  Workplace(Path root) throws IOException {
    assumeTrue(
        Files.exists(Philog.ROOT.resolve("cli/target/lib/philog.jar")),
        "needs Maven's package phase");
    Tools.require("clang-22");
    Tools.require("opt-22");
    folder = Files.createDirectory(root.toRealPath().resolve("it's here"));
    temporary = Files.createDirectory(root.resolve("temporary"));
    write("sum.c", PROGRAM);
    write("never.drl", NEVER);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  Outcome run(String script) {
    return Tools.run(shell(script));
  }

  ProcessBuilder shell(String script) {
    ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    Map<String, String> environment = shell.environment();
    environment.put("PATH", Philog.ROOT + ":" + System.getenv("PATH"));
    environment.put("TMPDIR", temporary.toString());
    return shell;
  }

  List<Path> temporaryFiles() throws IOException {
    try (Stream<Path> files = Files.list(temporary)) {
      return files.toList();
    }
  }
}
