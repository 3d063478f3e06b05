package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;
import org.philog.transforms.Passes;

/** Runs random C programs before the passes and after each one, and compares what they print. */
class CsmithTest {
  @TempDir Path folder;

  /** The seeds give programs that end at once, and that every pass changes. */
  @ParameterizedTest
  @CsvSource({"1, 22", "2, 14", "3, 19"})
  void everyPassKeepsWhatAProgramPrints(int seed, int version) throws IOException {
    Path clang = Tools.require("clang-" + version);
    ProcessBuilder csmith =
        new ProcessBuilder(
            Tools.require("csmith").toString(), "--seed", "" + seed, "--max-funcs", "4");
    Path source =
        Files.writeString(
            folder.resolve("random.c"), Tools.run(csmith.directory(folder.toFile())).succeeded());
    Path module = folder.resolve("random.ll");
    Tools.run(
            clang,
            "-S",
            "-emit-llvm",
            "-O2",
            "-Xclang",
            "-disable-llvm-passes",
            "-g",
            "-w",
            "-I/usr/include/csmith",
            source,
            "-o",
            module)
        .succeeded();
    String expected = output(clang, module);
    assertThat(expected).startsWith("checksum = ");
    for (String pass : Passes.names()) {
      String before = Files.readString(module);
      Philog.run("opt", module, "-p", pass, "--policy", "all", "-o", module).succeeded();
      assertThat(Files.readString(module).equals(before))
          .as("%s leaves seed %d unchanged", pass, seed)
          .isFalse();
      assertThat(output(clang, module)).as("seed %d after %s", seed, pass).isEqualTo(expected);
    }
  }

  private String output(Path clang, Path module) {
    Path program = folder.resolve("random");
    Tools.run(clang, "-w", "-O0", module, "-o", program).succeeded();
    return Tools.run(program).succeeded();
  }
}
