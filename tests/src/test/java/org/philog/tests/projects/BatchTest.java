package org.philog.tests.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;

class BatchTest {
  @TempDir Path folder;

  @Test
  void rowsAndErrorsComeInOrderOnAnyNumberOfThreads() throws IOException {
    Path corpus = Corpus.write(folder.resolve("in"), 40);
    Path cut = Files.writeString(corpus.resolve("m007.ll"), Corpus.module(1).substring(0, 99));
    Outcome alone = Philog.run("query", corpus, "trip_count(l, n)", "--format=csv", "-j", 1);
    assertThat(Philog.run("query", corpus, "trip_count(l, n)", "--format=csv", "-j", 8))
        .isEqualTo(alone);
    assertThat(alone.out().lines())
        .hasSize(1 + 100 + 78)
        .contains(corpus + "/m039.ll,@loop3:%head,13");
    assertThat(alone.failed(1))
        .startsWith(cut + ":5:")
        .endsWith("philog: 1 of 40 modules failed:\n  " + cut + "\n");
  }

  @Test
  void rewritesAndDecisionsDoNotDependOnTheThreads() throws IOException {
    Path corpus = Corpus.write(folder.resolve("in"), 20);
    for (int threads : List.of(1, 8)) {
      Path out = Files.createDirectory(folder.resolve("out" + threads));
      Philog.run(
              "opt",
              corpus,
              "-p",
              "specialize,sccp,lsr",
              "--policy",
              "all",
              "-D",
              out,
              "-j",
              threads,
              "--decisions",
              out.resolve("decisions.tsv"))
          .succeeded();
    }
    Map<String, String> written = Corpus.contents(folder.resolve("out8"));
    assertThat(written).hasSize(21).isEqualTo(Corpus.contents(folder.resolve("out1")));
    assertThat(written.get("decisions.tsv")).contains("m019.ll", "applied");
  }

  @Test
  void eachModuleCountsFromZero() throws IOException {
    Path corpus = Corpus.write(folder.resolve("in"), 2);
    assertThat(
            Philog.run("query", corpus, "function(\"@twice\"), n = autoinc()", "--format=tsv")
                .lines())
        .containsExactly(corpus + "/m000.ll\t0", corpus + "/m001.ll\t0");
  }

  @Test
  void noOutputReplacesAnotherInput() throws IOException {
    Path first =
        Files.writeString(
            Files.createDirectory(folder.resolve("a")).resolve("x.ll"), "@a = global i8 0\n");
    Path out = Files.createDirectory(folder.resolve("b"));
    Path second = Files.writeString(out.resolve("x.ll"), "@b = global i8 0\n");
    Philog.run("opt", first, second, "-D", out).succeeded();
    assertThat(Corpus.contents(out))
        .isEqualTo(Map.of("x.ll", "@b = global i8 0\n", "x-2.ll", "@a = global i8 0\n"));
  }

  @Test
  void theOutputFolderIsNoInputAndAFileIsTakenOnce() throws IOException {
    Corpus.write(folder, 2);
    for (int run = 0; run < 2; run++) {
      Philog.run("opt", folder, folder.resolve("./m001.ll"), "-D", folder.resolve("out"))
          .succeeded();
    }
    assertThat(Corpus.contents(folder.resolve("out"))).containsOnlyKeys("m000.ll", "m001.ll");
  }

  @Test
  void linksToFoldersAreFollowedButNotInCircles() throws IOException {
    Path corpus = Files.createDirectory(folder.resolve("in"));
    Files.createSymbolicLink(corpus.resolve("there"), Corpus.write(folder.resolve("other"), 1));
    Files.createSymbolicLink(corpus.resolve("again"), corpus);
    assertThat(Philog.run("query", corpus, "function(\"@twice\")", "--format=tsv").lines())
        .containsExactly(corpus + "/there/m000.ll");
  }

  @Test
  void aModuleThatPassesItsTimeLimitLeavesTheOthersTheirs() throws IOException {
    Path corpus = Corpus.write(folder.resolve("in"), 4);
    Path rules =
        Files.writeString(
            folder.resolve("r.dl"),
            """
            .decl up(n: number)
            up(0) :- function("@loop99").
            up(n + 1) :- up(n).
            """);
    Outcome outcome =
        Philog.run(
            "query",
            corpus,
            "function(\"@twice\"), !up(-1)",
            "--rules",
            rules,
            "--timeout",
            1,
            "--format=tsv");
    assertThat(outcome.out().lines()).hasSize(3);
    assertThat(outcome.failed(1)).contains(corpus + "/m000.ll: error: the time limit", "r.dl:1:");
  }

  @Test
  void aLongTableKeepsItsHeaderAndCount() {
    List<String> lines =
        Philog.run("query", Philog.ROOT.resolve("examples/matrix.ll"), "n = range(0, 100002)")
            .lines();
    assertThat(lines).hasSize(100_005).startsWith("     n", "------", "     0");
    assertThat(lines).endsWith("100001", "(100002 rows)");
  }

  @Test
  void compareGivesTotalsAndTheModulesThatChangedMost() throws IOException {
    Path corpus = Corpus.write(folder.resolve("in"), 22);
    List<List<String>> rows =
        Philog.run("compare", corpus, "-p", "specialize", "--policy", "all", "--format", "csv")
            .lines()
            .stream()
            .map(line -> List.of(line.split(",")))
            .filter(cells -> cells.get(1).equals("all"))
            .toList();
    assertThat(rows).hasSize(23);
    assertThat(rows.get(22).get(0)).isEqualTo("(total)");
    for (int column : List.of(3, 4, 5, 6)) {
      long sum = rows.stream().limit(22).mapToLong(row -> Long.parseLong(row.get(column))).sum();
      assertThat(Long.parseLong(rows.get(22).get(column))).isPositive().isEqualTo(sum);
    }
    List<String> best =
        rows.stream()
            .limit(22)
            .filter(row -> row.size() > 9)
            .min((a, b) -> a.get(9).compareTo(b.get(9)))
            .orElseThrow();
    String table = Philog.run("compare", corpus, "-p", "specialize", "--policy", "all").succeeded();
    assertThat(table).contains("Totals:", "geometric_mean");
    assertThat(table.substring(table.indexOf("Gained most:")).lines().toList().get(3))
        .contains(best.get(0), best.get(9));
    assertThat(
            Philog.run("compare", corpus, "-p", "specialize", "--policy", "all", "--format", "html")
                .succeeded())
        .contains("All 22 modules", "<h3>Gained most</h3>", "m021.ll");
  }
}
