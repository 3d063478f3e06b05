package org.philog.tests.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Philog;

class SortAndLimitTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");

  @TempDir Path folder;

  private static List<String> rows(String goal, String sort) {
    return Philog.run("query", MATRIX, goal, "--sort", sort, "--format", "tsv").lines();
  }

  @Test
  void numbersSortByValueAndTiesAsWithoutTheOption() {
    assertThat(rows("n = range(-1, 12, 5), (t = \"b\" ; t = \"a\")", "n:desc"))
        .containsExactly("9\ta", "9\tb", "4\ta", "4\tb", "-1\ta", "-1\tb");
    assertThat(rows("(n = 9 ; n = 10), (t = \"b\" ; t = \"a\")", "t:desc,n:asc"))
        .containsExactly("9\tb", "10\tb", "9\ta", "10\ta");
    assertThat(rows("x = -2.5 ; x = 10.5 ; x = -0.5", "x:desc"))
        .containsExactly("10.5", "-0.5", "-2.5");
    assertThat(rows("u = 1u ; u = 18446744073709551615u", "u:desc"))
        .containsExactly("18446744073709551615", "1");
  }

  @Test
  void aTableSaysHowManyRowsThereWere() {
    assertThat(Philog.run("query", MATRIX, "function(f)", "--limit", 2).lines())
        .endsWith("@fill", "@main", "(2 of 4 rows)");
    assertThat(Philog.run("query", MATRIX, "function(f)", "--limit", 9).lines())
        .endsWith("(4 rows)");
    assertThat(
            Philog.run("query", MATRIX, "function(f), false", "--limit", 1, "--format", "csv")
                .succeeded())
        .isEqualTo("f\n");
  }

  @Test
  void theyHoldOverAllModulesTogether() throws IOException {
    Files.copy(MATRIX, folder.resolve("a.ll"));
    Files.writeString(
        folder.resolve("b.ll"),
        "define void @big() {\n" + "  fence seq_cst\n".repeat(9) + "  ret void\n}\n");
    String goal = "block_size(_, n)";
    assertThat(
            Philog.run("query", folder, goal, "--sort", "n:desc", "--limit", 3, "--format", "tsv")
                .succeeded()
                .replace(folder + "/", ""))
        .isEqualTo("a.ll\t11\nb.ll\t10\na.ll\t9\n");
    assertThat(
            Philog.run(
                    "query", folder, goal, "--sort", "module:desc", "--limit", 1, "--format", "tsv")
                .succeeded())
        .endsWith("b.ll\t10\n");
  }

  @Test
  void aSarifLogHasTheSelectedRows() {
    assertThat(
            Philog.run(
                    "query",
                    MATRIX,
                    "function(f)",
                    "--sort",
                    "f:desc",
                    "--limit",
                    1,
                    "--format",
                    "sarif")
                .succeeded())
        .contains("power")
        .doesNotContain("multiply");
  }

  @Test
  void badValuesAreRefused() {
    assertThat(Philog.run("query", MATRIX, "loop_depth(l, depth)", "--sort", "dept:desc").failed(2))
        .contains("no column 'dept', only l, depth; did you mean depth?");
    assertThat(Philog.run("query", MATRIX, "loop(l)", "--limit", "none").failed(2))
        .contains("--limit");
  }

  @Test
  void blocksAndLoopsHaveSourceLines() {
    assertThat(
            rows(
                "loop_depth(l, 3), loop_location(l, _, loop, _), block_location(l, _, block, _)",
                "l"))
        .containsExactly("@multiply:%for.body8\t21\t22");
  }
}
