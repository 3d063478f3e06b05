package org.philog.tests.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Tools;

/** {@code compare} on a project with a build command. */
class CompareBuildsTest {
  private static final String COMPARE = "philog compare -p specialize --format csv ";
  private static final String BUILD = "--build '\"$CC\" -O2 sum.c -o sum' ";

  private Workplace place;

  @BeforeEach
  void writeSources(@TempDir Path root) throws IOException {
    place = new Workplace(root);
    Tools.require("llvm-size-22");
  }

  @AfterEach
  void leavesNoFile() throws IOException {
    assertThat(place.temporaryFiles()).isEmpty();
    assertThat(place.folder.resolve("sum")).doesNotExist();
  }

  private List<Map<String, String>> rows(String command) {
    List<String[]> lines =
        place.run(command).lines().stream().map(line -> line.split(",", -1)).toList();
    return lines.stream()
        .skip(1)
        .map(
            cells -> {
              Map<String, String> row = new LinkedHashMap<>();
              for (int column = 0; column < cells.length; column++) {
                row.put(lines.get(0)[column], cells[column]);
              }
              return row;
            })
        .toList();
  }

  @Test
  void givesSizesCountsTimesAndDecisions() throws IOException {
    Tools.require("valgrind");
    List<Map<String, String>> rows =
        rows(
            COMPARE
                + BUILD
                + "--policy never.drl --policy all --beside=-O0 --workload ./sum --callgrind --decisions log");
    assertThat(rows)
        .extracting(row -> row.get("policy"))
        .containsExactly("clang-22", "clang-22", "never.drl", "all");
    assertThat(rows).allSatisfy(row -> assertThat(row).containsEntry("output", "matches"));
    assertThat(Double.parseDouble(rows.get(1).get("instruction_ratio"))).isGreaterThan(1.1);
    assertThat(rows.get(2))
        .containsAllEntriesOf(Map.of("applied", "0", "time", "same code", "time_ratio", "1.000"));
    assertThat(rows.get(3))
        .containsEntry("applied", place.run("grep -cw applied log").lines().get(0));
    assertThat(rows.get(3).get("time")).isIn("within noise", "faster", "slower");
    assertThat(rows.get(3).get("instructions")).isNotEqualTo(rows.get(0).get("instructions"));
    assertThat(rows.get(0).get("code_bytes"))
        .isEqualTo(
            place
                .run("clang-22 -O2 sum.c; llvm-size-22 a.out | awk 'NR == 2 { printf $1 }'")
                .out());
    assertThat(place.read("log").lines())
        .hasSize(1 + rows.stream().mapToInt(row -> Integer.parseInt(row.get("candidates"))).sum())
        .last()
        .asString()
        .startsWith("all\t\t" + place.folder + "/sum.c\t");
  }

  @Test
  void aModuleThatNoPolicyChangesHasTheSameTime() {
    assertThat(rows(COMPARE + "sum.c --policy never.drl --run").get(1))
        .containsAllEntriesOf(Map.of("time", "same code", "time_ratio", "1.000"));
  }

  @Test
  void aSearchReportsItsBestSettingOnAnotherWorkload() throws IOException {
    place.write(
        "some.drl",
        """
        import org.philog.policy.*;
        rule "some" when Parameter(name == "most", $most : number) $c : Choice(order < $most)
        then $c.accept(); end
        """);
    List<Map<String, String>> rows =
        rows(
            COMPARE
                + BUILD
                + "--policy some.drl --search most=0..2 --minimize size --repeat 1 --workload ./sum --held-out './sum x'");
    List<Map<String, String>> trials = rows.subList(2, 5);
    assertThat(trials)
        .extracting(row -> row.get("parameters"))
        .containsExactlyInAnyOrder("most=0", "most=1", "most=2");
    int least =
        trials.stream()
            .mapToInt(row -> Integer.parseInt(row.get("code_bytes")))
            .min()
            .orElseThrow();
    assertThat(rows).hasSize(8);
    assertThat(rows.get(7))
        .containsEntry("workload", "held out: ./sum x")
        .containsEntry("code_bytes", "" + least);
  }

  @Test
  void aParameterGoesOnlyToThePoliciesThatReadIt() {
    assertThat(rows(COMPARE + BUILD + "--policy default --policy never.drl --sweep growth=0"))
        .hasSize(3);
  }

  @Test
  void passesOnWhatPhilogWarnsOfInABuild() {
    assertThat(
            place
                .run("philog compare -p lsr --build '$CC -O2 -flto -c sum.c; clang-22 sum.c'")
                .err())
        .startsWith("sum.c: warning: -flto")
        .hasLineCount(1);
  }

  @Test
  void failsWhereOutputsDiffer() {
    assertThat(place.run(COMPARE + BUILD + "--policy all --repeat 1 --workload 'nm sum'").failed(1))
        .isEqualTo("nm sum: error: the output differs under all\n");
  }

  @ParameterizedTest
  @CsvSource({
    "--build \"echo broken >&2; false\", 1, broken",
    "--build \"clang-22 sum.c\", 1, neither $CC nor $CXX",
    "--build \"\\$CC -c sum.c\", 1, --program",
    "--build \"\\$CC sum.c\" --workload ./missing, 1, status 127",
    "--build true --workload a --search growth=1..2, 2, needs --held-out",
    "--build true --workload a --held-out a --search growth=1..2, 2, another command",
    "--build true --workload a --held-out b --search growth=2..1, 2, LOW..HIGH",
    "--build true --workload a --held-out b --search grwth=1..2, 2, grwth",
    "--build true sum.c, 2, either",
    "--build true --link, 2, is for inputs",
    "sum.c --workload a, 2, needs --build"
  })
  void saysWhatIsWrong(String words, int status, String cause) {
    assertThat(place.run(COMPARE + words).failed(status)).contains(cause);
  }
}
