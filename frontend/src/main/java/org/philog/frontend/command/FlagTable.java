package org.philog.frontend.command;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What is known of GCC's and clang's flags. A flag that no list here names is kept if clang accepts
 * it. A flag and its value are matched as one text, with a space between them if they are two
 * words.
 */
final class FlagTable {
  /** Long spellings, and the usual ones that they stand for. */
  static final Map<String, String> USUAL_SPELLING =
      Map.ofEntries(
          Map.entry("--define-macro", "-D"),
          Map.entry("--undefine-macro", "-U"),
          Map.entry("--include-directory", "-I"),
          Map.entry("--include-directory-after", "-idirafter"),
          Map.entry("--include-prefix", "-iprefix"),
          Map.entry("--include-with-prefix", "-iwithprefix"),
          Map.entry("--include-with-prefix-after", "-iwithprefix"),
          Map.entry("--include-with-prefix-before", "-iwithprefixbefore"),
          Map.entry("--include", "-include"),
          Map.entry("--imacros", "-imacros"),
          Map.entry("--language", "-x"),
          Map.entry("--output", "-o"),
          Map.entry("--std", "-std="),
          Map.entry("--stdlib", "-stdlib="),
          Map.entry("--machine", "-m"),
          Map.entry("--sysroot", "--sysroot="),
          Map.entry("--gcc-toolchain", "--gcc-toolchain="),
          Map.entry("--config", "--config="),
          Map.entry("--target", "--target="),
          Map.entry("-target", "--target="));

  /** The value is joined on, or is the next word. A flag comes before any that it begins with. */
  static final List<String> WITH_VALUE =
      words(
          """
          -D -U -I -F -x -isystem-after -isystem -iquote -idirafter -iframeworkwithsysroot
          -iframework -isysroot -iprefix -iwithprefixbefore -iwithprefix -iwithsysroot -ivfsoverlay
          -cxx-isystem -stdlib++-isystem -include-pch -include -imacros
          """);

  /** The value is the next word. */
  static final List<String> BEFORE_VALUE =
      words(
          """
          -o -MF -MT -MQ -MJ -mllvm -Xlinker -Xassembler -Xanalyzer --param -arch -L -l -T -u -z -e -B
          -G -A -framework -rpath -specs -wrapper -aux-info -dumpbase -dumpbase-ext -dumpdir -imultilib
          -imultiarch --serialize-diagnostics -serialize-diagnostics -index-store-path -resource-dir
          -index-unit-output-path -gen-cdb-fragment-path -dependency-file -dependency-dot -meabi
          -module-dependency-dir -fdebug-compilation-dir -working-directory -mthread-model
          -target-feature -target-cpu -target-abi -load -plugin -add-plugin
          """);

  /** The value, after the equals sign, is a path. */
  static final Pattern WITH_PATH =
      any(
          """
          --(sysroot|gcc-toolchain|gcc-install-dir|embed-dir)= | -resource-dir=
          | -f(module-map-file|prebuilt-module-path|randomize-layout-seed-file)=
          | -fmodule-file=([\\w.:]+=)?
          """);

  /** These change neither what the source means nor what a query sees. */
  static final Pattern WITHOUT_MEANING =
      any(
          // What to make, and where.
          """
          -[cSEPCHv] | -o.* | --?(compile|assemble|preprocess|verbose|pipe|time) | -M[A-Z]*(\\ .*)? | -M[FTQJ].*
          | --(write-)?(user-)?dependencies | -emit-(llvm|pch) | -fsyntax-only | --?save-(temps|stats).*
          | -(dump|aux-info|index-|gen-cdb|dependency-|module-dependency).* | -d[A-Z] | --?serialize-diag.*
          | -f(no-)?(dump|opt-info|stack-usage|callgraph-info|time-|mem-report|proc-stat|crash-diag
            |save-optimization|optimization-record|deps-|module-(mapper|output)|modules-ts|pch-
            |record-|verbose-asm|discard-value-names|random-seed|embed-bitcode|integrated-|ident).*
          | -(no-)?(integrated-as|canonical-prefixes) | -fno-canonical-system-headers
          """,
          // Warnings and debug information.
          """
          -w | -W(?!write-strings$).* | -R.* | --?pedantic(-errors)? | -Qunused-arguments
          | --(all-|extra-|no-)warnings | --(start|end)-no-unused-arguments | --?g(?!cc).* | --debug.*
          | -f(no-)?(diagnostics-|color-diag|ansi-escape|caret-diag|message-length|max-errors
            |error-limit|show-|analyzer|debug-|(file|macro|coverage)-prefix-map|file-compilation-dir
            |var-tracking|(standalone|limit|eliminate-unused|merge)-debug|dwarf|track-macro).*
          """,
          // The assembler and the linker.
          """
          -X(linker|assembler|analyzer).* | -(?!load)[lLT].* | -(u|z|e|framework|rpath)\\ .*
          | -(s|r|shared|static|rdynamic|pie|no-pie|static-pie|nostdlib|nostartfiles|nodefaultlibs)
          | -(static|shared)-lib.* | -fuse-(ld|linker).* | --(ld-path|rtlib|unwindlib)=.*
          """,
          // Optimization and profiling, much of it GCC's own.
          """
          --param.* | -p | -pg | --?coverage | -m(no-)?(fentry|record-mcount|nop-mcount)
          | -f(no-)?(lto|fat-lto|thin|split-lto|whole-program-vtables|virtual-function-elim|profile-
            |auto-profile|cs-profile|test-coverage|coverage-|instrument-functions|xray-|tree-|ipa-
            |gcse|sched|graphite|loop-|ira-|reorder-|conserve-stack|partial-inlining|devirtualize
            |allow-store-data-races|code-hoisting|crossjumping|if-conversion|peephole|peel-loops
            |predictive-commoning|toplevel-reorder|inline-(limit|small|functions-called)
            |guess-branch|lifetime-dse|vect-cost-model|expensive-optimizations|move-loop-invariants).*
          """);

  static final String ONLY_CHECKS = "it only adds checks at run time";

  /** Dropped, and said to be, since source can tell or they would run or write something. */
  static final Map<String, Pattern> DROPPED =
      new TreeMap<>(
          Map.of(
              ONLY_CHECKS,
              any("-f(no-)?sanitize.*"),
              "no plugin or other program is run",
              any(
                  """
                  -f(pass-)?plugin.* | -(load|plugin|add-plugin|mllvm|wrapper|B|ccc-).* | --prefix.*
                  | --.*-(tool|path)=.* | --config-.*
                  """),
              "clang does not read GCC's spec files",
              any("--?specs.*"),
              "headers are read as text",
              any("-f(cxx-|implicit-)?modules(-cache-path=.*)?"),
              "only the host's code is analysed",
              any("-f(openmp-targets|offload).* | --offload.* | -X(openmp|cuda|offload).*")));

  /** These change what source means, and clang cannot do as they say. */
  static final Pattern BEYOND_CLANG =
      any(
          """
          -f(sso-struct=(?!native).*|single-precision-constant|unsigned-bitfields|no-signed-bitfields
            |short-double|(exec|input)-charset=(?!(?i:utf-?8)$).*|wide-exec-charset=.*)
          | -m(int8|int32|short|structure-size-boundary=(?!8$).*)
          """);

  /** If clang refuses one of these, sizes or arithmetic would be wrong without it. */
  static final Pattern ESSENTIAL =
      any(
          "--target=.* | -m(16|31|32|64|x32|large|fpmath=387|abi=.*|.*endian.*|.*double.*) | -E[BL]");

  /** Those of the flags after {@code -Xclang} that are passed on. Others might write files. */
  static final Pattern FOR_FRONT_END =
      any(
          "-f(?!ix).* | -m(?!t-migrate|igrate).* | -target-.* | -std=.* | -no.* | -undef | -pthread");

  /** Flags that every clang takes on every target. Most commands have no others. */
  static final Pattern CERTAIN =
      any(
          """
          -pthread | -ansi | -nostdinc | -f(pic|PIC|pie|PIE|wrapv|visibility=(hidden|default))
          | -f(no-)?(strict-aliasing|common|(un)?signed-char|(function|data)-sections|omit-frame-pointer)
          """);

  private FlagTable() {}

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }

  private static Pattern any(String... alternatives) {
    return Pattern.compile(String.join("|", alternatives), Pattern.COMMENTS | Pattern.DOTALL);
  }
}
