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
         {"directory": "..", "file": "a.c", "arguments": ["gcc", "-Imy headers", "-DN=2", "-g3"]},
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

  @Test
  void eachDroppedFlagIsNamedOnce() throws IOException {
    Outcome outcome =
        query(
            """
      [{"directory": "..", "file": "a.c", "command": "gcc '-Imy headers' -DN=1 -fplan9-extensions a.c"},
       {"directory": "..", "file": "a.c", "command": "gcc '-Imy headers' -DN=2 -fplan9-extensions a.c"}]
      """);
    assertThat(rows(outcome)).containsExactly("a.c\t@f1", "a.c#2\t@f2");
    assertThat(outcome.err().lines())
        .singleElement()
        .asString()
        .contains(".json:1:2: warning: -fplan9-extensions is dropped from 2 commands; clang says");
  }

  @ParameterizedTest
  @CsvSource({
    "gcc -Iobjects -include all.h, objects/all.h.gch",
    "clang -include-pch objects/all.pch, objects/all.pch",
    "clang -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang ../all.h, p.pch",
    "gcc -include ../all.h, ../all.h.gch"
  })
  void aPrecompiledHeaderIsReadAsText(String user, String made) throws IOException {
    Files.writeString(folder.resolve("all.h"), "#define N 7\nstruct once { int x; };\n");
    Files.createDirectories(folder.resolve("build/objects"));
    Files.writeString(folder.resolve("build").resolve(made), "CPCH of another compiler");
    Outcome outcome =
        query(
            """
      [{"directory": ".", "file": "../a.c", "command": "%s '-I../my headers' -c ../a.c"},
       {"directory": ".", "file": "../all.h", "command": "cc -x c-header ../all.h -o %s"}]
      """
                .formatted(user, made));
    assertThat(rows(outcome)).as(outcome.err()).containsExactly("a.c\t@f7");
  }

  @Test
  void theUsersTargetServesAnUnknownCompiler() throws IOException {
    Files.writeString(folder.resolve("size.c"), "int size(void) { return sizeof(int); }");
    Path database =
        Files.writeString(
            folder.resolve("db.json"),
            """
      [{"directory": ".", "file": "size.c", "command": "xc8 -c size.c"}]
      """);
    String goal = "return_value(_, v)";
    assertThat(Philog.run("query", database, goal).failed(1))
        .contains("target of xc8 is not known");
    assertThat(Philog.run("query", database, goal, "--cflags", "--target=avr").succeeded())
        .contains("i16 2");
  }
}
