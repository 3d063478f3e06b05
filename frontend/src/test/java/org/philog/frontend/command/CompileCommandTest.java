package org.philog.frontend.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.frontend.tool.LlvmTool;

/** Flags in square brackets are dropped, and the user is told. */
class CompileCommandTest {
  private static final FlagCheck CHECK = new FlagCheck(null);

  private static String flags(String text, Path directory, String file) {
    CompileCommand command = CompileCommand.of(text, directory, file);
    if (!command.compilesSource()) {
      return "none";
    }
    ClangFlags flags = ClangFlags.of(command, List.of(), new PrecompiledHeaders(), CHECK);
    List<String> words = new ArrayList<>(flags.words());
    words.remove("-Wno-everything");
    flags.dropped().forEach(dropped -> words.add("[" + dropped.flag() + "]"));
    return String.join(" ", words);
  }

  @BeforeAll
  static void needsClang() {
    assumeTrue(LlvmTool.find("clang") != null, "clang is not on PATH");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cc -Wall -Werror -g3 -c a.c -o a.o -MD -MF a.d -flto -fconserve-stack -fno-tree-vrp | ``
          cc -o -DNOT_A_FLAG -L lib -lm b.o --param x=1 -fno-strength-reduce a.c | ``
          cc -DA -D B=2 -UC -std=gnu11 -c a.c | -DA -DB=2 -UC -std=gnu11
          cc -O0 -Os a.c | -D__OPTIMIZE__ -U__NO_INLINE__ -D__OPTIMIZE_SIZE__
          cc -I../inc -I /abs -isystem sys -iquote. a.c | -I /p/inc -I /abs -isystem /p/build/sys -iquote /p/build
          cc --define-macro A --undefine-macro=B --include-directory x --std c99 a.c | -DA -UB -I /p/build/x -std=c99
          cc --sysroot=root --target=riscv64 -march=rv64gc a.c | --sysroot=/p/build/root --target=riscv64 -march=rv64gc
          ccache /opt/arm-none-eabi-gcc-12 -mthumb -specs=nano.specs a.c | --target=arm-none-eabi -fshort-enums -mthumb [-specs=nano.specs]
          x86_64-w64-mingw32-gcc-posix a.c | --target=x86_64-w64-mingw32
          /opt/x/aarch64-linux-gnu/bin/gcc a.c | --target=aarch64-linux-gnu
          riscv-none-elf-gcc a.c | --target=riscv32-none-elf
          emcc a.c | --target=wasm32-unknown-emscripten
          sdcc --target=avr a.c | --target=avr
          clang -arch arm64 -arch x86_64 -Xarch_arm64 -Iinc a.c | --target=arm64-apple-darwin -Xarch_arm64 -I/p/build/inc [-arch x86_64]
          i686-linux-gnu-gcc -malign-double -mrdrnd -mavx256-split-unaligned-load a.c | --target=i686-linux-gnu -malign-double -mrdrnd [-mavx256-split-unaligned-load]
          x86_64-linux-gnu-gcc -march=nano-x2 -mfpmath=both -fwrapv a.c | --target=x86_64-linux-gnu -fwrapv [-march=nano-x2] [-mfpmath=both]
          g++ a.c | -x c++
          clang --driver-mode=g++ a.c | -x c++
          cc -x c++ a.c -x none | -x c++
          cc -fopenmp=libgomp a.c | -fopenmp
          clang -Xpreprocessor -fopenmp a.c | -fopenmp
          cc -Wp,-DA=2,-MD,a.d,-D_FORTIFY_SOURCE=2 a.c | -DA=2 -D_FORTIFY_SOURCE=2
          cc -D_FORTIFY_SOURCE=2 -O2 a.c | -D__OPTIMIZE__ -U__NO_INLINE__ [-D_FORTIFY_SOURCE=2]
          cc -fsanitize=undefined,address a.c | -D__SANITIZE_ADDRESS__ [-fsanitize=undefined,address]
          clang -Xclang -fno-signed-char -Xclang -DA -Xclang -ast-dump a.c | -Xclang -fno-signed-char -DA [-Xclang -ast-dump]
          clang -fplugin=x.so -Xclang -load -Xclang x.so -B tools -save-temps a.c | [-fplugin=x.so] [-Xclang -load x.so] [-B tools]
          cc -include @more a.c | -Xclang -include -Xclang ./@more
          cd ../src&&cc -Iinc a.c > log 2>&1 && rm -Dx | -I /p/src/inc
          mkdir -p o; sh -c 'cd sub; gcc -I. -DL=a;b a.c' | -I /p/build/sub -DL=a;b
          env -u X CPATH=one:/two nice -n 5 musl-gcc a.c | -I /p/build/one -I /two
          /bin/sh ../libtool --tag=CC --mode=compile gcc -DA $CFLAGS a.c | -DA [$CFLAGS]
          clang -cc1 -triple x86_64 a.c | none
          cc -x c-header a.c | none
          """)
  void keepsWhatChangesTheMeaning(String command, String kept) {
    assertThat(flags(command, Path.of("/p/build"), "a.c")).isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sdcc a.c | the target of sdcc is not known; --cflags --target=TRIPLE
          vax-dec-ultrix-gcc a.c | clang cannot follow --target=vax-dec-ultrix
          riscv64-linux-gnu-gcc -mabi=lp128 a.c | clang cannot follow -mabi=lp128
          msp430-elf-gcc -mlarge a.c | clang cannot follow -mlarge
          avr-gcc -mint8 a.c | -mint8 changes what the source means
          gcc -funsigned-bitfields a.c | -funsigned-bitfields changes what the source means
          clang --driver-mode=cl a.c | cl.exe's style
          """)
  void refusesWhatItCannotFollow(String command, String cause) {
    assertThatThrownBy(() -> flags(command, Path.of("/p"), "a.c")).hasMessageContaining(cause);
  }

  @Test
  void takesTheLanguageFromTheNameOrTheFlag() {
    assertThat(flags("cc -c a.S", Path.of("/p"), "a.S")).isEqualTo("none");
    assertThat(flags("cc -xc -c a.inc", Path.of("/p"), "a.inc")).isEqualTo("-x c");
  }

  @Test
  void readsResponseFilesButNotWithoutEnd(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("outer"), "-DA\r\n@inner\r\n");
    Files.writeString(folder.resolve("inner"), "'-DB=1 + 1'");
    Files.writeString(folder.resolve("circle"), "@circle");
    assertThat(flags("cc @outer -DC", folder, "a.c")).isEqualTo("-DA -DB=1 + 1 -DC");
    assertThatThrownBy(() -> flags("cc @circle", folder, "a.c")).hasMessageContaining("over 100");
    assertThatThrownBy(() -> flags("cc @gone", folder, "a.c")).hasMessageContaining("gone");
  }

  @Test
  void splitsAsAShellDoes() {
    assertThat(ShellWords.split("-DA=\\\"x\\\" \"-DB=\\\"a\\n\\\"\" '-DC=\\' \"\" a\\\nb $(c)"))
        .containsExactly("-DA=\"x\"", "-DB=\"a\\n\"", "-DC=\\", "", "ab", "$(c)");
    assertThat(ShellWords.split("a 'b")).isNull();
  }
}
