package org.philog.frontend.command;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The flags of GCC and clang that change what source means, and that clang accepts. */
final class MeaningfulFlags {
  /** The value is joined on or is the next word. A flag comes before any that it begins with. */
  static final List<String> WITH_VALUE =
      List.of(
          "-D",
          "-U",
          "-I",
          "-F",
          "-x",
          "-isystem-after",
          "-isystem",
          "-iquote",
          "-idirafter",
          "-iframework",
          "-isysroot",
          "-iprefix",
          "-iwithprefixbefore",
          "-iwithprefix",
          "-include-pch",
          "-include",
          "-imacros",
          "-target",
          "--target",
          "-arch",
          "--std",
          "--sysroot",
          "--gcc-toolchain");

  /** Not kept, and their value, the next word, must not be taken for a flag. */
  static final Set<String> DROPPED_WITH_VALUE =
      Set.of("-o", "-MF", "-MT", "-MQ", "-MJ", "-mllvm", "-Xlinker", "-Xassembler", "--param");

  private static final String LANGUAGE =
      "-ansi|-pthread|-trigraphs|-undef|-nostd(lib)?inc|-nostdinc\\+\\+|--?std(lib)?=[\\w+:]+";

  private static final String SWITCHES =
      """
      -f(no-)?(access-control|aligned-(allocation|new)|asm|blocks|builtin(-\\w+)?|char8_t|common
      |coroutines|cxx-exceptions|declspec|delete-null-pointer-checks|dollars-in-identifiers
      |elide-constructors|exceptions|fast-math|finite-math-only|gnu-keywords|gnu89-inline
      |math-errno|ms-(compatibility|extensions)|openmp(-simd)?|operator-names|pack-struct
      |pic|PIC|pie|PIE|rounding-math|rtti|semantic-interposition|short-(enums|wchar)
      |(un)?signed-char|signed-zeros|sized-deallocation|strict-(aliasing|overflow)
      |threadsafe-statics|wrapv)
      |-f(freestanding|hosted|trapv|permissive|visibility-inlines-hidden)
      |-f((bracket|constexpr|template)-depth|constexpr-steps|fp-contract|pack-struct
      |strict-flex-arrays|visibility)=\\w+
      """;

  private static final String MACHINE =
      """
      -m(16|32|64|x32|arm|thumb|(big|little)-endian|(hard|soft)-float|long-double-\\d+
      |(no-)?ms-bitfields|(abi|arch|cmodel|cpu|float-abi|fpu)=[\\w.+-]+
      |(no-)?(adx|aes|altivec|amx-\\w+|avx[\\w.]*|bmi2?|clflushopt|clwb|crc32|cx16|f16c|fma4?
      |fsgsbase|gfni|lzcnt|mmx|movbe|pclmul|popcnt|prfchw|rdrnd|rdseed|rtm|sha|simd128
      |s?sse[\\d.]*a?|vaes|vpclmulqdq|vsx|xop|xsave\\w*))
      """;

  private static final Pattern ALONE =
      Pattern.compile(String.join("|", LANGUAGE, SWITCHES, MACHINE), Pattern.COMMENTS);

  private MeaningfulFlags() {}

  static boolean standsAlone(String word) {
    return ALONE.matcher(word).matches();
  }
}
