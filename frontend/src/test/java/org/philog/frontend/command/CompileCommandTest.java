package org.philog.frontend.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompileCommandTest {
  private static String flags(String command, Path directory, String file) {
    List<String> flags =
        CompileCommand.flags(CompileCommand.split(command), directory, directory.resolve(file));
    return flags == null ? "none" : String.join(" ", flags).replace("-Wno-everything", "").strip();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cc -O2 -Wall -Werror -g3 -c a.c -o a.o -MD -MF a.d | ``
          cc -DA -D B=2 -UC -std=gnu11 -c a.c | -DA -DB=2 -UC -std=gnu11
          cc -I../inc -I /abs -isystem sys -iquote. a.c | -I /p/inc -I /abs -isystem /p/build/sys -iquote /p/build
          cc --sysroot=root --target=riscv64 -march=rv64gc a.c | --sysroot=/p/build/root --target=riscv64 -march=rv64gc
          ccache /opt/arm-none-eabi-gcc-12 -mthumb -mgeneral-regs-only a.c | --target=arm-none-eabi -mthumb
          afl-my-gcc -m32 -mavx2 -mavx256-split-unaligned-load a.c | -m32 -mavx2
          g++ a.c | -x c++
          cc -funsigned-char -fno-builtin-free -fconserve-stack -flto a.c | -funsigned-char -fno-builtin-free
          cc -Wp,-D_FORTIFY_SOURCE=2,-MD,a.d a.c | -D_FORTIFY_SOURCE=2
          clang -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang p.h a.c | -include p.h
          clang -fplugin=x.so -Xclang -load -Xclang x.so -B tools --config x -save-temps a.c | ``
          cc -o -DNOT_A_FLAG -include @more a.c | -include ./@more
          cd src && cc -DA a.c && rm -Dx | -DA
          cc -x c-header a.c | none
          """)
  void keepsWhatChangesTheMeaning(String command, String kept) {
    assertThat(flags(command, Path.of("/p/build"), "a.c")).isEqualTo(kept);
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
