package org.philog.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import org.philog.frontend.tool.LlvmTool;

/**
 * Compiles C or C++ to text IR with debug information and value names. The IR is not optimized, and
 * is as open to optimization as the source was.
 */
final class Clang {
  private static final List<String> COMMON =
      List.of("-S", "-emit-llvm", "-g", "-fno-discard-value-names", "-w");

  /**
   * At -O0, clang marks every function noinline and gives no alias metadata. So its front end works
   * as for -O2, and no pass runs. Without lifetime markers, which bring blocks of their own, and
   * with the macros of -O0, blocks and values are named as they are at -O0.
   */
  private static final List<String> FRONT_END_ONLY =
      List.of(
          "-O2",
          "-Xclang",
          "-disable-llvm-passes",
          "-Xclang",
          "-disable-lifetime-markers",
          "-U__OPTIMIZE__",
          "-D__NO_INLINE__");

  private static final List<String> WITH_PASSES = List.of("-O0", "-Xclang", "-disable-O0-optnone");

  /** A user who gives one of these wants to see what LLVM's passes make of the source. */
  private static final List<String> ASKS_FOR_PASSES =
      List.of("-O", "-fsanitize", "-fprofile", "--coverage", "-finstrument", "-fpass-plugin");

  private Clang() {}

  static byte[] compile(ModuleFile file) {
    return compile(file, List.of()).output();
  }

  static LlvmTool.Written compile(ModuleFile file, List<String> moreFlags) {
    LlvmTool.Written written = run(file, moreFlags);
    String text = new String(written.output(), ISO_8859_1);
    if (asksForPasses(file) || !(text.contains(" alwaysinline ") || text.contains("@llvm.coro."))) {
      return written;
    }
    // These are part of the language, so even -O0 has passes for them.
    List<String> arguments = new ArrayList<>(COMMON);
    arguments.addAll(file.flags());
    arguments.addAll(List.of("-O0", "-o", "-", "-x", "ir", "-"));
    byte[] lowered = LlvmTool.exchange("clang", arguments, written.output(), file.name()).output();
    return new LlvmTool.Written(lowered, written.messages(), 0);
  }

  static byte[] preprocess(ModuleFile file) {
    return run(file, List.of("-E")).output();
  }

  /** All of clang's flags for a file. */
  static List<String> flags(ModuleFile file) {
    List<String> flags = new ArrayList<>(COMMON);
    flags.addAll(asksForPasses(file) ? WITH_PASSES : FRONT_END_ONLY);
    flags.addAll(file.flags());
    return flags;
  }

  private static LlvmTool.Written run(ModuleFile file, List<String> moreFlags) {
    List<String> arguments = flags(file);
    arguments.addAll(moreFlags);
    byte[] piped = file.content();
    arguments.addAll(List.of("-o", "-", piped == null ? LlvmTool.argument(file.path()) : "-"));
    return LlvmTool.exchange("clang", arguments, piped == null ? new byte[0] : piped, file.name());
  }

  private static boolean asksForPasses(ModuleFile file) {
    for (String flag : file.flags()) {
      for (String start : ASKS_FOR_PASSES) {
        if (flag.startsWith(start)) {
          return true;
        }
      }
    }
    return false;
  }
}
