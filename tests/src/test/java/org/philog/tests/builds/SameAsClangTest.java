package org.philog.tests.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.frontend.command.ShellWords;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Where no pass changes anything, {@code cc} gives clang's files, messages and status. */
class SameAsClangTest {
  private static final String WRAPPER = "philog cc -p specialize,lsr --policy never.drl -- ";

  private Workplace place;

  @BeforeEach
  void writeSources(@TempDir Path root) throws IOException {
    place = new Workplace(root);
    place.write("other.c", "int twice(int x) { int unused; return 2 * x; }\n");
    place.write("bad.c", "int f(void) { return missing; }\n");
    place.write("asm.c", "void f(int n) { while (n--) __asm__ volatile(\"nonsense\"); }\n");
    place.write("start.s", ".globl start\nstart: ret\n");
    place.write("flags", "-O2 '-DNAME=a \"b\" $c'\n-c sum.c");
    place.write(
        "sum.cpp",
        "#include <vector>\nint at(std::vector<int> &v) { v.push_back(1); return v.at(2); }\n");
  }

  @AfterEach
  void leavesNoTemporaryFile() throws IOException {
    assertThat(place.temporaryFiles()).isEmpty();
  }

  /** Each command writes only into the folder {@code out}. */
  private void assertSame(String wrapper, String command) {
    place.run("rm -rf out own; mkdir out").succeeded();
    Outcome own = place.run(command);
    place.run("mv out own; mkdir out").succeeded();
    assertThat(place.run(wrapper + command)).isEqualTo(own);
    assertThat(place.run("diff -r own out").out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-O0 -g -c sum.c",
        "-O1 -fPIC -fno-builtin -c sum.c",
        "-O2 -g -gsplit-dwarf -grecord-command-line -MD -MP -MF out/d -MJ out/j -c sum.c",
        "-O3 -ffast-math -c ../it*/sum.c",
        "-Os -c sum.c",
        "-Oz -c sum.c",
        "-O2 -c sum.cpp",
        "-O2 -Wall -Wextra -fcolor-diagnostics sum.c other.c start.s -Wl,-z,noexecstack",
        "-O2 -lm -c sum.c",
        "-O2 -xc - <sum.c",
        "@flags",
        "-O2 -save-temps=obj -c sum.c; rm out/*.bc #",
        "-O2 -fno-integrated-as -c sum.c",
        "-O1 -g -fsanitize=address,undefined -c sum.c",
        "-O2 -fprofile-instr-generate -fcoverage-mapping -c sum.c",
        "-O2 -E sum.c",
        "-O2 -MM sum.c",
        "-O2 -Wframe-larger-than=4 -c sum.c",
        "-O2 -Wframe-larger-than=4 -Werror -c sum.c",
        "-O2 -c asm.c",
        "-O2 -c missing.c",
        "-O2 -c sum.c -o missing/sum.o",
        "-O2 -c other.c -MD -MF - <&-",
        "-O2 -no-such-flag -c sum.c",
        "-O2 bad.c sum.c",
        "-O2 sum.c -lmissing"
      })
  void forTheseArguments(String arguments) {
    assertSame(WRAPPER, "clang-22 -o out/result " + arguments);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clang-14", "clang-19"})
  void forOlderCompilers(String compiler) {
    Tools.require(compiler);
    assertSame(WRAPPER, compiler + " -O2 -g -c ../it*/sum.c -o out/result");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O2 -Wall sum.c other.c", "-O2 -c bad.c", "-E sum.c"})
  void withoutTheServer(String arguments) {
    assertSame("PHILOG_SERVER=0 " + WRAPPER, "clang-22 -o out/result " + arguments);
  }

  /** Whether {@code relax} is inlined depends on what a global's address costs. */
  @ParameterizedTest
  @ValueSource(strings = {"-fPIE", "-fno-pic", "-mcmodel=large"})
  void whereTheInlinerIsNearItsThreshold(String flag) {
    String source = ShellWords.quote(Philog.ROOT.resolve("examples/study/route.c").toString());
    assertSame(
        "philog cc -p inline,unroll --policy classic -- ",
        "clang-22 -O2 " + flag + " -c " + source + " -o out/result");
  }

  @Test
  void withoutAPass() {
    assertSame("philog cc -- ", "clang-22 -O2 -S -emit-llvm sum.c -o out/result");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-fprofile-", "-fprofile-instr-"})
  void withAProfile(String kind) {
    Tools.require("llvm-profdata-22");
    place
        .run(
            "philog cc -p specialize --policy all -- clang-22 -O2 "
                + kind
                + "generate sum.c;"
                + " LLVM_PROFILE_FILE=raw ./a.out; llvm-profdata-22 merge raw -o counts")
        .succeeded();
    String command = "clang-22 -O2 -Werror " + kind + "use=counts -c sum.c -o out/result";
    place.run("mkdir out; " + command).succeeded();
    assertSame(WRAPPER, command);
  }

  @Test
  void withAPrecompiledHeader() throws IOException {
    place.write("all.h", "#include <stdio.h>\n");
    place.run(WRAPPER + "clang-22 -O2 -x c-header all.h -o all.pch").succeeded();
    assertSame(WRAPPER, "clang-22 -O2 -include-pch all.pch -c sum.c -o out/result");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-flto", "-flto=thin"})
  void forLinkTimeOptimization(String flag) {
    Tools.require("ld.lld-22");
    assertSame(
        "philog cc -p specialize --policy never.drl -- ",
        "clang-22 -O2 -fuse-ld=lld " + flag + " sum.c other.c -o out/result");
  }
}
