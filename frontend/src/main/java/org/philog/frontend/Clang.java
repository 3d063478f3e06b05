package org.philog.frontend;

import java.util.ArrayList;
import java.util.List;
import org.philog.frontend.tool.LlvmTool;

/** Compiles C or C++ to text IR, unoptimized, with debug information and value names. */
final class Clang {
  static final List<String> FLAGS =
      List.of(
          "-S",
          "-emit-llvm",
          "-g",
          "-O0",
          "-Xclang",
          "-disable-O0-optnone",
          "-fno-discard-value-names",
          "-w");

  private Clang() {}

  static byte[] compile(ModuleFile file) {
    return compile(file, List.of()).output();
  }

  static LlvmTool.Written compile(ModuleFile file, List<String> moreFlags) {
    List<String> arguments = new ArrayList<>(FLAGS);
    arguments.addAll(file.flags());
    arguments.addAll(moreFlags);
    arguments.addAll(List.of("-o", "-", LlvmTool.argument(file.path())));
    return LlvmTool.exchange("clang", arguments, null, file.name());
  }
}
