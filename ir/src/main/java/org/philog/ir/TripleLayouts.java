package org.philog.ir;

/** The sizes and alignments that LLVM 22 gives a module with a triple and no data layout. */
final class TripleLayouts {
  /** A pattern for triples, and their layout. The first row that matches counts. */
  private static final String[][] ROWS = {
    {"(x86_64|amd64).*x32", "p:32:32-i64:64-i128:128-f80:128-n8:16:32:64"},
    {"(x86_64h?|amd64)-.*", "i64:64-i128:128-f80:128-n8:16:32:64"},
    {"i[3-9]86-.*iamcu", "p:32:32-i64:32-f64:32-f128:32-n8:16:32"},
    {"i[3-9]86-.*(windows-gnu|mingw32|cygnus|cygwin)", "p:32:32-i64:64-i128:128-f80:32-n8:16:32"},
    {"i[3-9]86-.*(windows|win32).*", "p:32:32-i64:64-i128:128-f80:128-n8:16:32"},
    {"i[3-9]86-.*(apple|darwin).*", "p:32:32-i128:128-f64:32-f80:128-n8:16:32"},
    {"i[3-9]86-.*", "p:32:32-i128:128-f64:32-f80:32-n8:16:32"},
    {
      "aarch64_be-.*ilp32|mipsn32(r6)?-.*|mips(64|isa64)(r6)?-.*abin32",
      "E-p:32:32-i64:64-i128:128-n32:64"
    },
    {
      "aarch64-.*ilp32|(arm64|aarch64)_32-apple.*|mipsn32(r6)?el-.*|mips(64|isa64)(r6)?el-.*abin32|wasm32-.*",
      "p:32:32-i64:64-i128:128-n32:64"
    },
    {"(powerpc|ppc)64-.*aix.*", "E-i64:64-i128:128-f64:32-n32:64"},
    {"(powerpc|ppc)-.*aix.*", "E-p:32:32-i64:64-f64:32-n32"},
    {
      "(aarch64(_32)?|arm64(e|ec|_32)?|riscv64|(powerpc|ppc)64le|loongarch64|mips(64|isa64)(r6)?el|wasm64|bpf(el)?)-.*",
      "i64:64-i128:128-n32:64"
    },
    {
      "(aarch64_be|riscv64be|(powerpc|ppc)64|ppu|mips(64|isa64)(r6)?|sparc(v9|64)|bpfeb)-.*",
      "E-i64:64-i128:128-n32:64"
    },
    {"nvptx64-.*", "i64:64-i128:128-n16:32:64"},
    {"nvptx-.*", "p:32:32-i64:64-i128:128-n16:32:64"},
    {"(s390x|systemz)-.*", "E-i64:64-f128:64-v128:64-n32:64"},
    {
      "(riscv32|mips(isa32)?(r6)?el|loongarch32|hexagon|xtensa|(powerpc|ppc|ppc32)le|spirv32)-.*",
      "p:32:32-i64:64-n32"
    },
    {"(riscv32be|powerpc|ppc(32)?|mips(isa32)?(r6)?|lanai)-.*", "E-p:32:32-i64:64-n32"},
    {"sparc-.*", "E-p:32:32-i64:64-i128:128-f128:64-n32"},
    {"sparcel-.*", "p:32:32-i64:64-i128:128-f128:64-n32"},
    {"(arm|thumb|xscale)[^-]*eb[^-]*-.*", "E-p:32:32-i64:64-v128:64-n32"},
    {"(arm|thumb)v7k-apple.*", "p:32:32-i64:64-n32"},
    {"(arm|thumb)[^-]*-apple.*", "p:32:32-f64:32-v64:32-v128:32-n32"},
    {"(arm|thumb|xscale).*", "p:32:32-i64:64-v128:64-n32"},
    {
      "amdgcn-.*",
      "p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-ni:7:8:9"
    },
    {"r600-.*", "p:32:32-i64:64-n32:64"},
    {"(spir|spir64|spirv|spirv64)-.*", "i64:64-n8:16:32:64"},
    {"dxil[^-]*-.*", "p:32:32-i1:32-i64:64-n8:16:32:64"},
    {"ve-.*", "i64:64-v128:64-v256:64-v512:64-v1024:64-n32:64"},
    {"csky-.*", "p:32:32-f64:32-v64:32-v128:32-n32"},
    {"(xcore|arc)-.*", "p:32:32-f64:32-n32"},
    {"m68k-.*", "E-p:32:16-i32:16-n8:16:32"},
    {"msp430-.*", "p:16:16-i32:16-i64:16-f32:16-f64:16-n8:16"},
    {"avr-.*", "p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8"},
  };

  private TripleLayouts() {}

  /** Empty, which stands for LLVM's defaults, for a processor that LLVM does not know either. */
  static String of(String triple) {
    String whole = triple.contains("-") ? triple : triple + "-";
    for (String[] row : ROWS) {
      if (whole.matches(row[0])) {
        return row[1];
      }
    }
    return "";
  }
}
