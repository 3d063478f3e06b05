package org.philog.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes are reported before Spark starts, which here it could not: no master is set. */
class MainTest {
  @TempDir Path folder;

  private static String failure(int status, String... words) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(text, true, UTF_8);
    assertThat(Main.run(words, stream, stream)).as("%s", text).isEqualTo(status);
    return text.toString(UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.ll --goal loop(l)                          | -D
          -D out --goal loop(l)                        | INPUT
          a.ll -D out                                  | give a goal, relations, or rules with an .output
          a.ll -D out --goal loop(l) --relations loop  | a goal or relations, not both
          a.ll -D out --goal loop(l) --timeout soon    | --timeout takes seconds, not 'soon'
          a.ll -D out --goal loop(l) --timeout 0       | a time limit must be above 0
          a.ll -D out --goal loop(l) --batch-size big  | --batch-size takes a size
          a.ll -D out --goal loop(l) --frobnicate      | --frobnicate
          """)
  void badUsageIsOneLine(String line, String cause) {
    assertThat(failure(2, line.split(" ")))
        .startsWith("philog-spark: error: ")
        .contains(cause)
        .hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --goal lop(l)                      | <goal>:1:1: error: unknown relation lop
          --relations lop                    | philog: error: unknown relation lop
          --rules absent.dl                  | absent.dl: error: cannot read: no such file
          --goal loop(l) --target absent     | absent: error: no such file, and not one of
          """)
  void badInputIsPlaced(String line, String start) {
    assertThat(failure(1, ("a.ll -D out " + line).split(" ")))
        .startsWith(start)
        .doesNotContain("\tat ");
  }

  @Test
  void anErrorInAnIncludedFileQuotesItsLine() throws IOException {
    Path rules = Files.writeString(folder.resolve("main.dl"), "#include \"part.dl\"\n");
    Path part = Files.writeString(folder.resolve("part.dl"), ".decl a(l: Loop)\na(l) :- lop(l).\n");
    assertThat(failure(1, "a.ll", "-D", "out", "--rules", rules.toString()))
        .startsWith(part + ":2:9: error: unknown relation lop")
        .contains("    a(l) :- lop(l).\n");
  }
}
