package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

class OptTest {
  private static final String SLOT =
      "define i32 @f() {\n  %p = alloca i32\n  store i32 7, ptr %p\n  %v = load i32, ptr %p\n  ret i32 %v\n}\n";
  private static final String PROMOTED = "define i32 @f() {\n  ret i32 7\n}\n";
  private static final String UNDOMINATED =
      "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void theOutputMayBeTheInput() throws IOException {
    Path input = file("a.ll", SLOT);
    Outcome outcome = Philog.run("opt", input, "-p", "ssa", "-o", input, "--stats");
    outcome.succeeded();
    assertThat(input).hasContent(PROMOTED);
    assertThat(folder.toFile().list()).containsExactly("a.ll");
    assertThat(outcome.err()).contains("1 slots promoted", "functions changed: 1");
  }

  @Test
  void whatDoesNotVerifyIsRefusedAndTheOthersAreDone() throws IOException {
    Path bad = file("bad.ll", UNDOMINATED);
    Path out = folder.resolve("out");
    assertThat(
            Philog.run(
                    "opt",
                    bad,
                    folder.resolve("missing.ll"),
                    file("good.ll", SLOT),
                    "-p",
                    "ssa",
                    "-D",
                    out)
                .failed(1))
        .contains(
            bad + ":2:3: error: %b is not defined on every path",
            "missing.ll: error: no such file");
    assertThat(out.toFile().list()).containsExactly("good.ll");
  }

  @Test
  void aQueryRefusesWhatDoesNotVerify() throws IOException {
    assertThat(Philog.run("query", file("bad.ll", UNDOMINATED), "function(f)").failed(1))
        .contains("bad.ll:2:3: error:");
  }

  @Test
  void badUsageIsExplained() throws IOException {
    Path input = file("a.ll", SLOT);
    assertThat(Philog.run("opt", input).failed(2)).contains("-o FILE or -D DIR");
    assertThat(Philog.run("opt", input, "-p", "mem2reg", "-o", "-").failed(2))
        .contains("no pass 'mem2reg'", "ssa");
    assertThat(Philog.run("opt", input, "-o", folder.resolve("a.bc")).failed(2))
        .contains("name it .ll");
    assertThat(Philog.run("opt", input, "-o", folder.resolve("none/a.ll")).failed(1))
        .contains("its folder does not exist");
  }

  @Test
  void sourceIsCompiledWithItsFlagsAndPromoted() throws IOException {
    Tools.require("clang-22");
    Path source = file("a.c", "int f(int n) { int twice = n * FACTOR; return twice; }\n");
    assertThat(Philog.run("opt", source, "--cflags", "-DFACTOR=2", "-o", "-").succeeded())
        .contains("mul nsw i32 %n, 2", "#dbg_value(i32 %mul")
        .doesNotContain("alloca", "optnone");
    assertThat(Philog.run("opt", source, "-o", "-").failed(1))
        .startsWith(source + ":1:32: error: use of undeclared identifier");
  }

  @Test
  void bitcodeIsDisassembled() throws IOException {
    Path bitcode = folder.resolve("a.bc");
    Tools.run(Tools.require("llvm-as-22"), file("a.ll", SLOT), "-o", bitcode).succeeded();
    assertThat(Philog.run("opt", bitcode, "-p", "ssa", "-o", "-").succeeded()).contains(PROMOTED);
    assertThat(Philog.run("opt", file("text.bc", SLOT), "-o", "-").failed(1))
        .contains("not LLVM bitcode");
  }

  /** LLVM only warns of broken debug information, so its silence is checked too. */
  @ParameterizedTest
  @ValueSource(strings = {"14", "22"})
  void debugInformationStaysValidInTheDialectThatWasRead(String version) throws IOException {
    Path source =
        file(
            "a.c",
            """
            struct point { int x, y; };
            int f(int n) { struct point p = {0, 1}; while (n--) p.x += p.y++; return p.x; }
            """);
    Path module = folder.resolve("a.ll");
    Tools.run(Tools.require("clang-" + version), "-S", "-emit-llvm", "-g", source, "-o", module)
        .succeeded();
    Philog.run("opt", module, "-p", "ssa,loop-simplify,lcssa", "-o", module).succeeded();
    assertThat(module)
        .content()
        .doesNotContain("alloca", "optnone")
        .contains("DW_OP_LLVM_fragment, 32, 32");
    assertThat(Tools.run(Tools.require("opt-" + version), "-disable-output", module))
        .isEqualTo(new Outcome(0, "", ""));
  }
}
