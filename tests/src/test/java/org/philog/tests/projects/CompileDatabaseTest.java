package org.philog.tests.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

class CompileDatabaseTest {
  @TempDir Path folder;

  @BeforeEach
  void writeSources() throws IOException {
    Tools.require("clang-22");
    Files.createDirectories(folder.resolve("my headers"));
    Files.createDirectories(folder.resolve("build"));
    Files.writeString(folder.resolve("my headers/name.h"), "#define JOIN(a, b) a##b\n");
    Files.writeString(
        folder.resolve("a.c"),
        "#include <name.h>\n#define NAME(n) JOIN(f, n)\nint NAME(N)(void) { return old(); }\n");
    Files.writeString(folder.resolve("bad.c"), "int ok;\nint f( {\n");
  }

  private Outcome query(String json) throws IOException {
    Path database = Files.writeString(folder.resolve("build/compile_commands.json"), json);
    return Philog.run("query", database, "block(_, f)", "--format", "tsv");
  }

  private List<String> rows(Outcome outcome) {
    return outcome.out().replace(folder + "/", "").lines().toList();
  }

  @Test
  void eachSetOfFlagsGivesAModule() throws IOException {
    String entries =
        """
        [{"directory": ".", "file": "../a.c", "command": "gcc -I'../my headers' -DN=1 -c ../a.c"},
         {"directory": "..", "file": "a.c", "arguments": ["gcc", "-I", "my headers", "-DN=2"]},
         {"directory": "..", "file": "a.c", "arguments": ["gcc", "-Imy headers", "-DN=2", "-O2"]},
         {"directory": "..", "file": "start.S", "command": "gcc -c start.S"}]
        """;
    Outcome outcome = query("\uFEFF" + entries.replace("\n", "\r\n"));
    assertThat(outcome.status()).isZero();
    assertThat(rows(outcome)).containsExactly("a.c\t@f1", "a.c#2\t@f2");
    assertThat(outcome.err()).contains(".json:4:2: warning: start.S is left out");
  }

  @Test
  void badEntriesAreNamedAndTheOthersDone() throws IOException {
    Outcome outcome =
        query(
            """
            [{"directory": "..", "file": "bad.c", "command": "cc -c bad.c"},
             {"directory": "..", "file": "gone.c", "command": "cc -c gone.c"},
             {"directory": "..", "file": "a.c", "command": "cc '-c a.c"},
             {"directory": "..", "command": "cc -c a.c"},
             {"directory": "..", "file": "a.c", "command": "cl.exe /c a.c"},
             {"directory": "..", "file": "a.c", "command": "cc '-Imy headers' -DN=3 -c a.c"}]
            """);
    assertThat(rows(outcome)).containsExactly("a.c\t@f3");
    assertThat(outcome.failed(1))
        .contains(
            "bad.c:2:8: error: ",
            "gone.c: error: no such file",
            ".json:3:2: error: for a.c, a quote in the command is not closed",
            ".json:4:2: error: the entry has no \"file\"",
            ".json:5:2: error: for a.c, the command is in cl.exe's style",
            "5 of 6 modules failed");
  }

  @Test
  void noCommandIsRun() throws IOException {
    Path mark = folder.resolve("mark");
    Outcome outcome =
        query(
            """
            [{"directory": "..", "file": "a.c", "command":
              "touch MARK; cc '-Imy headers' -DN=4 '-DX=$(touch MARK)' -o MARK -MD -MF MARK a.c > MARK"}]
            """
                .replace("MARK", mark.toString()));
    assertThat(rows(outcome)).containsExactly("a.c\t@f4");
    assertThat(mark).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                    | :1:1: error: a compile database is a JSON array
          [{"file": "a.c        | error: the JSON ends too early
          [{"file": "a.c"},]    | :1:18: error: not JSON: Unexpected character
          [1]                   | :1:2: error: an entry must be a JSON object
          []                    | error: holds no command that compiles C or C++
          [][]                  | :1:3: error: text follows the array
          """)
  void aFileThatIsNoDatabaseIsRefused(String json, String message) throws IOException {
    assertThat(query(json).failed(1)).contains("compile_commands.json", message);
  }
}
