package org.philog.tests.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.analysis.targets.CostKind;
import org.philog.analysis.targets.Targets;
import org.philog.ir.Block;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Holds the built-in targets to LLVM's cost model, on what clang makes of a program. */
class CostsTest {
  private static final String PROGRAM =
      """
      struct point { float x, y; long tag; };
      void log_it(const char *, long);
      int table[64];
      long mix(const unsigned char *bytes, short *out, struct point *points, int n, unsigned d) {
        long total = 0;
        for (int i = 0; i < n; i++) out[i] = bytes[i] * 3 + (bytes[i] >> 2);
        for (int i = 0; i < n; i++) {
          points[i].x = points[i].y * 0.5f + i;
          total += table[bytes[i] & 63] / 7 + (unsigned) points[i].tag % d;
          if (total & 16) log_it("odd", total);
        }
        return total < 0 ? -total : total;
      }
      """;
  private static final Pattern COST = Pattern.compile("Found an estimated cost of (\\d+)");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"x86_64, -O3", "aarch64, -fno-vectorize", "riscv64, -O2"})
  void equalLlvmsInEveryKind(String processor, String flag) throws IOException {
    Path source = Files.writeString(folder.resolve("mix.c"), PROGRAM);
    Path file = folder.resolve("mix.ll");
    String triple = "--target=" + processor + "-linux-gnu";
    Tools.run(
            Tools.require("clang-22"), triple, "-O2", flag, "-S", "-emit-llvm", source, "-o", file)
        .succeeded();
    IrModule module = IrReader.parse(Files.readString(file));
    for (CostKind kind : CostKind.values()) {
      String option = "-cost-kind=" + (kind == CostKind.SIZE ? "code-size" : kind.keyword());
      String report =
          Tools.run(
                  Tools.require("opt-22"),
                  "-disable-output",
                  "-passes=print<cost-model>",
                  option,
                  file)
              .err();
      Matcher expected = COST.matcher(report);
      List<String> different = new ArrayList<>();
      for (Block block : module.function("mix").blocks()) {
        for (Instruction instruction : block) {
          assertThat(expected.find()).isTrue();
          if (Targets.of(module).cost(instruction).get(kind) != Long.parseLong(expected.group(1))) {
            different.add(IrPrinter.print(instruction));
          }
        }
      }
      assertThat(different)
          .as(kind.keyword())
          .hasSizeLessThan(module.function("mix").instructionCount() / 25);
    }
  }

  @Test
  void aPrintedTargetCanBeEditedAndUsed() throws IOException {
    String text = Philog.run("target", "riscv64").succeeded() + "cost mul * : 9\n";
    Path target = Files.writeString(folder.resolve("slow.target"), text);
    Path module =
        Files.writeString(
            folder.resolve("m.ll"),
            "define i32 @f(i32 %x) {\n %y = mul i32 %x, %x\n ret i32 %y\n}");
    Object[] query = {"query", module, "cost(\"@f:%y\", _, n)", "--format=tsv", "--target", target};
    assertThat(Philog.run(query).lines()).containsExactly("9");
    Files.writeString(target, "format 1\nvector-bits 100\n");
    assertThat(Philog.run(query).failed(1))
        .startsWith(target + ":2:13: error: expected 0 or a power");
  }
}
