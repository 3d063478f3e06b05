package org.philog.tests.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** What becomes of C and C++, of standard input, and of stray files in a folder. */
class SourceInputTest {
  private static final String MODULE = "define void @f() {\n  ret void\n}\n";

  @TempDir Path folder;

  private Path source(String name, String text) throws IOException {
    Tools.require("clang-22");
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void sourceStaysOpenToOptimization() throws IOException {
    Path source =
        source(
            "a.c",
            """
        static int square(int x) { return x * x; }
        __attribute__((noinline)) static int kept(int x) { return x + 1; }
        int f(int x) { return square(x) + kept(x); }
        int apart(int *i, float *r) { *i = 1; *r = 2; return *i; }
        """);
    Path out = folder.resolve("a.ll");
    Philog.run("opt", source, "-o", out).succeeded();
    assertThat(Tools.run("clang-22", "-w", "-O2", "-S", "-emit-llvm", out, "-o", "-").succeeded())
        .doesNotContain("@square(")
        .contains("@kept(", "ret i32 1");
  }

  @Test
  void namesAreThoseOfUnoptimizedCode() throws IOException {
    Path source =
        source(
            "a.c",
            """
        #ifdef __OPTIMIZE__
        #error nothing is optimized
        #endif
        static inline __attribute__((always_inline)) int twice(int x) { return 2 * x; }
        int f(int n) {
          int sum = 0;
          for (int i = 0; i < n; i++) { int t[2] = {i, n}; if (t[0] == 9) break; sum += twice(t[1]); }
          return sum;
        }
        """);
    assertThat(Philog.run("query", source, "block(b, _)", "--format", "tsv").lines())
        .containsExactly(
            "@f:%entry",
            "@f:%for.body",
            "@f:%for.cond",
            "@f:%for.end",
            "@f:%for.inc",
            "@f:%if.end",
            "@f:%if.then");
  }

  @Test
  void theUsersOwnLevelOfOptimizationIsCarriedOut() throws IOException {
    Path source =
        source("a.c", "int f(void) { int s = 0; for (int i = 0; i < 4; i++) s += i; return s; }");
    assertThat(Philog.run("opt", source, "--cflags", "-O2", "-o", "-").succeeded())
        .contains("ret i32 6");
  }

  @Test
  void aDashIsStandardInput() {
    assertThat(Philog.runWithInput(MODULE, "query", "-", "function(f)", "--format", "tsv").lines())
        .containsExactly("@f");
    Philog.runWithInput(MODULE, "opt", "-", "-D", folder).succeeded();
    assertThat(folder.resolve("stdin.ll")).hasContent(MODULE);
    assertThat(Philog.runWithInput("define", "query", "-", "function(f)").failed(1))
        .startsWith("<stdin>:1:");
    assertThat(Philog.runWithInput("", "query", "-", "function(f)").failed(1))
        .contains("it is empty");
  }

  @Test
  void sourceComesOnStandardInputWithItsLanguage() {
    Tools.require("clang-22");
    assertThat(
            Philog.runWithInput("void g(void) {}", "opt", "-", "--cflags", "-xc", "-o", "-")
                .succeeded())
        .contains("void @g()");
  }

  @Test
  void leftoversOfEditorsArePassedOver() throws IOException {
    Files.writeString(folder.resolve("a.ll"), MODULE);
    Files.write(folder.resolve("._a.ll"), new byte[] {0, 5, 22, 7});
    Files.createSymbolicLink(folder.resolve(".#a.ll"), Path.of("user@host.1234"));
    assertThat(Philog.run("query", folder, "function(f)", "--format", "tsv").lines())
        .containsExactly(folder.resolve("a.ll") + "\t@f");
  }
}
