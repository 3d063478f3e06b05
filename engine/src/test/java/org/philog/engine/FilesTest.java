package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.philog.engine.Programs.refusal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input and output directives. */
class FilesTest {
  private static final String PAIRS = ".decl a(s: symbol, n: number)\n";

  @TempDir Path folder;

  private String run(String program) {
    return Programs.run(program, folder, "");
  }

  private String copy(String options, String facts) throws IOException {
    Files.writeString(folder.resolve("a.facts"), facts);
    run(PAIRS + ".input a(" + options + ") .output a");
    return Files.readString(folder.resolve("a.csv"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x\t1\né\t-2\n",
        "x\t1\r\né\t-2\r\n",
        "\uFEFFx\t1\né\t-2",
        "\nx\t0x1\n\r\né\t -2 \n\n",
        "x\t1\n\t\né\t-2\n",
        "x\t1\tspare\né\t-0b10\t\n"
      })
  void readsFilesAsPeopleSaveThem(String facts) throws IOException {
    assertThat(copy("", facts)).isEqualTo("x\t1\né\t-2\n");
  }

  @Test
  void aHeaderMayBeSpeltOut() {
    run(".decl a(x: number) a(1). .output a(headers=true, attributeNames=\"count\")");
    assertThat(folder.resolve("a.csv")).hasContent("count\n1\n");
  }

  @Test
  void takesDelimitersHeadersColumnsAndQuotes() throws IOException {
    assertThat(copy("delimiter=\", \", headers=true, columns=\"2:0\"", "n, m, s\n1, 5, [x, y]\n"))
        .isEqualTo("[x, y]\t1\n");
    assertThat(copy("rfc4180=true", "\"a,\"\"b\"\"\r\nc\",\"7\"\r\n")).isEqualTo("a,\"b\"\nc\t7\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x\\t1\\ny\\ttwo                 | a.facts:2:3: error: expected a 64-bit number but found "two" in column n of a
      x\\t9223372036854775808         | a.facts:1:3: error: expected a 64-bit number
      x\\t1.5                         | a.facts:1:3: error: expected a 64-bit number
      x,1                             | a.facts:1:4: error: this row has 1 field, too few
      x\\t1\\ry\\t2\\r                | a.facts:1:4: error: lines end in a bare carriage return
      """)
  void namesABadRow(String facts, String error) {
    assertThat(
            refusal(
                () -> {
                  try {
                    copy("", facts.translateEscapes());
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }))
        .contains(error);
  }

  @ParameterizedTest
  @ValueSource(strings = {"headers=true", "rfc4180=true", "rfc4180=true, headers=true"})
  void namesLineEndsOfCarriageReturnsAlone(String options) throws IOException {
    Files.writeString(folder.resolve("a.facts"), "s,0\r\"x\",1\ry,2\r");
    assertThat(
            refusal(() -> run(PAIRS + ".input a(delimiter=\",\", " + options + ") .printsize a")))
        .contains("a.facts:1:4: error: lines end in a bare carriage return");
  }

  @Test
  void namesAnotherEncoding() throws IOException {
    Files.writeString(folder.resolve("a.facts"), "x\t1\né\t2\n", StandardCharsets.ISO_8859_1);
    assertThat(refusal(() -> run(PAIRS + ".input a .printsize a")))
        .contains("a.facts:2:1: error: this line is not UTF-8");
  }

  @Test
  void readsAcrossBuffersAndSortsWhatItWrites() throws IOException {
    long seed = 3;
    Random random = new Random(seed);
    List<Long> numbers =
        random.longs(20_000).map(number -> number >> (number & 63)).boxed().toList();
    String symbol = "s".repeat(100_000);
    StringBuilder facts = new StringBuilder(symbol + "\t0\n");
    StringBuilder sorted = new StringBuilder(facts);
    numbers.forEach(number -> facts.append("x\t").append(number).append('\n'));
    new TreeSet<>(numbers).forEach(number -> sorted.append("x\t").append(number).append('\n'));
    assertThat(copy("", facts.toString())).as("seed %d", seed).isEqualTo(sorted.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rfc4180=true",
        "rfc4180=true, compress=true, headers=true",
        "IO=jsonfile",
        "IO=jsonfile, format=object",
        "IO=sqlite"
      })
  void everyValueSurvives(String options) {
    String declarations =
        """
        .type List = [head: symbol, tail: List] .type Tree = Leaf {} | Node {l: Tree, s: symbol}
        .decl a, b(s: symbol, n: number, u: unsigned, f: float, l: List, t: Tree)
        a("\\"; DROP \\\\\\r\\n\\té", -9223372036854775808, 18446744073709551615, 0.1, ["x, \\"]\\\\", ["", nil]], $Node($Leaf, ")")).
        a("", 0, 0, -1.0 / 0, nil, $Leaf).
        """;
    String file = "(filename=\"f\", name=\"t\", " + options + ")\n";
    run(declarations + ".output a" + file);
    String printed =
        run(
            declarations
                + ".input b"
                + file
                + """
        .decl same(s: symbol) same(s) :- a(s, n, u, f, l, t), b(s, n, u, f, l, t). .printsize b, same""");
    assertThat(printed).isEqualTo("b\t2\nsame\t2\n");
  }

  @Test
  void aLongListIsNoDeepRecursion() throws IOException {
    String list = "[1, ".repeat(100_000) + "nil" + "]".repeat(100_000) + "\n";
    Files.writeString(folder.resolve("a.facts"), list);
    run(".type L = [h: number, t: L] .decl a(l: L) .input a .output a");
    assertThat(Files.readString(folder.resolve("a.csv"))).isEqualTo(list);
  }

  @Test
  void usesTheStandardStreams() {
    assertThat(
            Programs.run(
                PAIRS + ".input a(IO=stdin) .output a(IO=json, format=object)",
                folder,
                "x\t1\ny\t2\n"))
        .isEqualTo("[{\"s\": \"x\", \"n\": 1},\n{\"s\": \"y\", \"n\": 2}]\n");
    assertThat(
            Programs.run(PAIRS + ".input a(IO=json) .output a(IO=stdout)", folder, "[[\"x\", 1]]"))
        .isEqualTo("---------------\na\n===============\nx\t1\n===============\n");
    assertThat(
            refusal(
                () -> Programs.run(PAIRS + ".input a(IO=json) .printsize a", folder, "[\n[1, 1]]")))
        .startsWith("<stdin>:2:2: error: expected a value of type symbol");
  }

  @Test
  void aDatabaseKeepsItsOtherTables() {
    String table = "(IO=sqlite, dbname=\"db\")";
    run(".decl a, b(x: number) a(1). b(1). b(2). .output a, b" + table);
    run(".decl a(x: number) a(5). a(6). a(7). .output a" + table);
    assertThat(run(".decl a, b(x: number) .input a, b" + table + " .printsize a, b"))
        .isEqualTo("a\t3\nb\t2\n");
  }

  @Test
  void aFailedRunLeavesEarlierOutputsWhole() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "old\n");
    assertThat(
            refusal(
                () -> run(PAIRS + "a(\"x\", 1). .output a .output a(filename=\"no/such/folder\")")))
        .contains("cannot write");
    assertThat(folder.resolve("a.csv")).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void onlyAnInputThatIsNeededMustExist() {
    assertThat(run(PAIRS + ".input a .decl b() b(). .printsize b")).isEqualTo("b\t1\n");
    assertThat(refusal(() -> run(PAIRS + ".input a .output a")))
        .startsWith("t.dl:2:8: error: cannot read ")
        .contains("a.facts: no such file");
  }

  @Test
  void nullInADatabaseIsTheEmptySymbol() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("a.sqlite"));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE a AS SELECT NULL, 1 UNION SELECT '', 2");
    }
    assertThat(
            run(PAIRS + ".input a(IO=sqlite) .decl b(n: number) b(n) :- a(\"\", n). .printsize b"))
        .isEqualTo("b\t2\n");
  }

  @Test
  void rulesMayComeFromAPipe() throws IOException, InterruptedException {
    Path pipe = folder.resolve("rules");
    assumeTrue(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor() == 0);
    Process writer =
        new ProcessBuilder("sh", "-c", "echo '.decl a(x: number) a(4).' >rules")
            .directory(folder.toFile())
            .start();
    assertThat(Programs.ask(new ProgramCompiler().file(pipe), "a(x)")).containsExactly("4");
    assertThat(writer.waitFor()).isZero();
  }
}
