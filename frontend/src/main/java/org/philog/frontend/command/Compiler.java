package org.philog.frontend.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a compiler's name tells, as in {@code arm-none-eabi-g++-12}. The compiler is never run.
 *
 * @param target a triple, empty for the host, or null if the name does not tell
 */
record Compiler(String name, boolean isCxx, boolean isGcc, @Nullable String target) {
  /** The groups are a cross compiler's prefix and the driver. */
  private static final Pattern GCC_OR_CLANG =
      Pattern.compile(
          "(?:(.+)-)?(gcc|g\\+\\+|cc|c\\+\\+|c89|c99|clang|clang\\+\\+)"
              + "(?:-?\\d[\\d.]*|-(?:posix|win32|mp|devel|fast|lto|c89|c99))*");

  /** Other compilers for the host that take GCC's flags. */
  private static final Pattern FOR_HOST =
      Pattern.compile(
          "mpi(cc|cxx|c\\+\\+|CC)(\\.\\w+)?|ic(c|x|pc|px)|tcc|h5p?cc|[gw]clang(\\+\\+)?|wllvm(\\+\\+)?");

  /** Prefixes that name a wrapper or a C library, and no target. */
  private static final Pattern NO_TARGET =
      Pattern.compile("afl|hfuzz|musl|llvm|c89|c99|ccache|color|intercept");

  private static final Pattern EMSCRIPTEN = Pattern.compile("em(cc|\\+\\+)(\\.py|\\.bat)?");
  private static final Pattern MICROSOFT = Pattern.compile("(?i)(clang-)?cl(-\\d+)?");

  /** A toolchain keeps plainly named copies of its programs in {@code TRIPLE/bin}. */
  private static final Pattern IN_TOOLCHAIN =
      Pattern.compile(".*/(\\w+-(?:\\w+-)?(?:linux-\\w+|eabi|eabihf|elf|mingw32))/bin/[^/]+");

  static boolean isKnown(String program) {
    String name = nameOf(program);
    return Stream.of(GCC_OR_CLANG, FOR_HOST, EMSCRIPTEN, MICROSOFT)
        .anyMatch(known -> known.matcher(name).matches());
  }

  static Compiler of(String program, Path directory) {
    String name = nameOf(program);
    if (MICROSOFT.matcher(name).matches()) {
      throw inMicrosoftStyle();
    }
    boolean isCxx = name.matches(".*(\\+\\+|cxx|CC).*|icp[cx]");
    Matcher parts = GCC_OR_CLANG.matcher(name);
    if (EMSCRIPTEN.matcher(name).matches()) {
      return new Compiler(name, isCxx, false, "wasm32-unknown-emscripten");
    } else if (!parts.matches()) {
      return new Compiler(name, isCxx, false, FOR_HOST.matcher(name).matches() ? "" : null);
    }
    String prefix = parts.group(1) == null ? prefixByPlace(program, directory) : parts.group(1);
    return new Compiler(name, isCxx, !parts.group(2).startsWith("clang"), triple(prefix));
  }

  static UnusableCommand inMicrosoftStyle() {
    return new UnusableCommand("the command is in cl.exe's style; only GCC's and clang's is read");
  }

  /** What this compiler does unasked, and clang for the same target does not. */
  List<String> defaults() {
    boolean isBareArm = isGcc && target != null && target.matches("arm\\w*-(none|zephyr)-eabi.*");
    return isBareArm ? List.of("-fshort-enums") : List.of();
  }

  private static String nameOf(String program) {
    return program.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("(?i)\\.exe$", "");
  }

  /** A plain {@code gcc} may be a link to a cross compiler, or lie in one's folder. */
  private static String prefixByPlace(String program, Path directory) {
    Matcher toolchain = IN_TOOLCHAIN.matcher(program);
    if (toolchain.matches()) {
      return toolchain.group(1);
    }
    try {
      Path real = program.contains("/") ? directory.resolve(program).toRealPath() : Path.of("");
      Matcher parts = GCC_OR_CLANG.matcher(nameOf(real.toString()));
      return parts.matches() && parts.group(1) != null ? parts.group(1) : "";
    } catch (IOException notOnThisMachine) {
      return "";
    }
  }

  private static String triple(String prefix) {
    if (NO_TARGET.matcher(prefix).matches()) {
      return "";
    }
    // Clang takes RISC-V's width from -march.
    return prefix.equals("mingw32")
        ? "i686-w64-mingw32"
        : prefix.replaceFirst("^riscv-", "riscv32-");
  }
}
