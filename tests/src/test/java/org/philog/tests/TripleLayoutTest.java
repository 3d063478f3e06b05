package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;
import org.philog.tests.support.Tools;

/** A module with only a triple has the sizes that LLVM would give it. */
class TripleLayoutTest {
  private static final String TRIPLES =
      """
      x86_64-pc-linux-gnu x86_64-pc-linux-gnux32 i686-pc-linux-gnu i386-apple-darwin i686-pc-windows-msvc
      i686-w64-windows-gnu i386-pc-elfiamcu aarch64-linux-gnu aarch64_be aarch64-pc-linux-gnu_ilp32
      arm64_32-apple-watchos armv7-linux-gnueabihf armv7-apple-ios armv7k-apple-watchos thumbeb armv7eb
      riscv32 riscv64 riscv32be mips mipsel mips64 mips64el-pc-linux-gnuabin32 mipsisa32r6el mipsisa64r6
      powerpc powerpcle powerpc64le-linux-gnu powerpc64-ibm-aix powerpc-ibm-aix sparc sparcel sparc64
      s390x loongarch32 loongarch64 wasm32 wasm64 bpfeb bpfel nvptx nvptx64 amdgcn r600 spirv32 spirv64
      dxil hexagon xtensa lanai xcore arc csky ve m68k msp430 avr""";
  private static final List<String> TYPES =
      List.of("ptr", "i1", "i16", "i32", "i64", "i128", "float", "double", "fp128", "<4 x i32>");

  @Test
  void sizesAndByteOrderAreThoseOfLlvm(@TempDir Path folder) throws IOException {
    Path opt = Tools.require("opt-22");
    for (String triple : TRIPLES.split("\\s+", -1)) {
      StringBuilder text = new StringBuilder("target triple = \"" + triple + "\"\n");
      for (int i = 0; i < TYPES.size(); i++) {
        text.append("@g%d = external global { i8, %s }\n".formatted(i, TYPES.get(i)));
      }
      Path file = Files.writeString(folder.resolve("bare.ll"), text);
      String stated = Tools.run(opt, "-S", file).succeeded();
      assertThat(stated).contains("target datalayout");
      assertThat(sizes(text.toString())).as(triple).isEqualTo(sizes(stated));
    }
  }

  private static List<Object> sizes(String text) {
    IrModule module = IrReader.parse(text);
    List<Object> sizes = new ArrayList<>(List.of(module.dataLayout().isBigEndian()));
    module.globals().forEach(g -> sizes.add(module.dataLayout().allocSize(g.valueType())));
    return sizes;
  }
}
