package org.philog.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.frontend.tool.LlvmTool;

/** The Java API, in local mode. */
class CorpusJobTest {
  private static SparkSession spark;

  @TempDir Path folder;
  private Path corpus;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            // Four attempts for a task, as on a cluster.
            .master("local[2,4]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.hadoop.fs.watched.impl", WatchedFileSystem.class.getName())
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @BeforeEach
  void makeCorpus() throws IOException {
    corpus = Files.createDirectory(folder.resolve("corpus"));
    WatchedFileSystem.OPENED.clear();
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Adds a module that defines one function, and gives the module's name. */
  private String module(String name, String function) throws IOException {
    return write("corpus/" + name, "define void @" + function + "() {\n  ret void\n}\n").toString();
  }

  private CorpusResults analyze(CorpusJob.Builder job) {
    return job.build().analyze(spark, List.of(corpus.toString()));
  }

  private static Row row(Object... values) {
    return RowFactory.create(values);
  }

  private static List<Row> rows(Dataset<Row> table) {
    return table.collectAsList();
  }

  @Test
  void columnsKeepTheirTypesInParquet() throws IOException {
    String module = module("a.ll", "f");
    Path rules =
        write(
            "types.dl",
            """
            .type Pair = [a: number, b: symbol]
            .type Colour = Red {} | Green {}
            .decl all(f: Function, n: number, N: unsigned, x: float, p: Pair, module: Colour)
            all(f, -5, 18446744073709551615, 0.25, [1, "é"], $Green()) :- function(f).
            .decl flag()
            flag().
            .decl none(n: number)
            .output all, flag, none
            """);
    Path out = folder.resolve("out [1]*");
    CorpusJob job = CorpusJob.builder().rules(rules).build();
    CorpusResults results = job.write(spark, List.of(module), out.toString());
    assertThat(job.relations()).containsExactlyInAnyOrder("all", "flag", "none");
    assertThat(spark.read().parquet(folder + "/out*/relations/all").schema().simpleString())
        .isEqualTo(
            "struct<module_:string,f:string,n:bigint,N_:decimal(20,0),x:double,p:string,module:string>");
    BigDecimal largest = new BigDecimal("18446744073709551615");
    assertThat(rows(results.relation("all")))
        .containsExactly(row(module, "@f", -5L, largest, 0.25, "[1, é]", "$Green"));
    assertThat(rows(results.relation("flag"))).containsExactly(row(module));
    assertThat(spark.read().parquet(folder + "/out*/relations/none").columns())
        .containsExactly("module", "n");
    assertThat(out.toFile().list((parent, name) -> !name.endsWith(".crc")))
        .containsExactlyInAnyOrder("relations", "errors", "_SUCCESS");
  }

  @Test
  void rulesAndTargetNeedNoFilesOnceTheJobIsBuilt() throws IOException {
    String fine = module("fine.ll", "f");
    String zero = module("zero.ll", "zz");
    Path macros = write("elsewhere/macros.dl", "#define TWICE(x) (2 * (x))\n");
    Path part =
        write(
            "rules/sub/part.dl",
            """
            .comp Share { .decl of(n: number)
              of(6 / (3 - strlen(f))) :- function(f). }
            """);
    Path main =
        write(
            "rules/main.dl",
            "#include \"" + macros + "\"\n.include \"sub/part.dl\"\n.init share = Share\n");
    Path target = write("my.target", "format 1\nname mine\n");
    CorpusJob job =
        CorpusJob.builder()
            .rules(main)
            .target(target.toString())
            .goal("share.of(n), m = TWICE(n), target_setting(\"name\", t)")
            .build();
    for (Path file : List.of(macros, part, main, target)) {
      Files.delete(file);
    }
    try (CorpusResults results = job.analyze(spark, List.of(corpus.toString()))) {
      assertThat(rows(results.rows())).containsExactly(row(fine, 6L, 12L, "mine"));
      Row error = rows(results.errors()).get(0);
      assertThat(row(error.get(0), error.get(1))).isEqualTo(row(zero, "rules"));
      assertThat(error.getString(2)).startsWith(part + ":2:3: error: division by zero");
    }
  }

  @Test
  void eachModuleIsAnalysedOnceForSeveralTablesOnAnyFileSystem() throws IOException {
    String a = "watched:" + module("a.ll", "a");
    String b = "watched:" + module("deep/b.ll", "b");
    write("corpus/notes.txt", "no module");
    CorpusJob job = CorpusJob.builder().relations(List.of("function", "opcode")).build();
    List<String> inputs = List.of("watched:" + corpus, a);
    for (CorpusResults results :
        List.of(job.write(spark, inputs, folder + "/out"), job.analyze(spark, inputs))) {
      try (results) {
        assertThat(rows(results.relation("function")))
            .containsExactlyInAnyOrder(row(a, "@a"), row(b, "@b"));
        assertThat(rows(results.relation("opcode")))
            .containsExactlyInAnyOrder(row(a, "@a:%0#0", "ret"), row(b, "@b:%0#0", "ret"));
        assertThat(rows(results.errors())).isEmpty();
      }
    }
    assertThat(WatchedFileSystem.OPENED).containsExactlyInAnyOrder("a.ll", "b.ll", "a.ll", "b.ll");
  }

  @Test
  void oddNamesAreReadAndBadFilesAreErrors() throws IOException {
    List<String> odd = List.of(module("_a b:c%20[é]#?.ll", "f"), module(".hidden/x.ll", "f"));
    String broken = write("corpus/broken.ll", "define oops").toString();
    Path dangling = Files.createSymbolicLink(corpus.resolve("gone.ll"), Path.of("absent"));
    Files.createSymbolicLink(corpus.resolve("cycle"), corpus);
    try (CorpusResults results = analyze(CorpusJob.builder().goal("function(_)"))) {
      assertThat(results.modules()).isEqualTo(4);
      assertThat(rows(results.rows())).containsExactlyInAnyOrder(row(odd.get(0)), row(odd.get(1)));
      assertThat(rows(results.errors()))
          .hasSize(2)
          .contains(row(dangling.toString(), "input", dangling + ": error: no such file"))
          .anyMatch(
              error -> error.mkString(" ").startsWith(broken + " input " + broken + ":1:12:"));
    }
  }

  @Test
  void aFileNamedTwiceIsTakenOnce() throws IOException {
    String module = module("é a.ll", "f");
    List<String> inputs = List.of(corpus + "/", corpus + "/./é a.ll", "file://" + module);
    assertThat(Corpus.list(inputs, spark.sparkContext().hadoopConfiguration()))
        .extracting(ModuleFile::name)
        .containsExactly(module);
  }

  @Test
  void readsBitcode() throws IOException {
    assumeTrue(LlvmTool.find("llvm-as") != null || "true".equals(System.getenv("CI")));
    Path text = write("a.ll", "define void @f() {\n  ret void\n}\n");
    byte[] bitcode = LlvmTool.run("llvm-as", List.of("-o", "-", text.toString()), null, "a.ll");
    String module = Files.write(corpus.resolve("a.bc"), bitcode).toString();
    try (CorpusResults results = analyze(CorpusJob.builder().goal("function(f)"))) {
      assertThat(rows(results.rows())).containsExactly(row(module, "@f"));
    }
  }

  @Test
  void aModulePastItsTimeLimitIsAnError() throws IOException {
    String module = module("a.ll", "f");
    String endless = "a = range(0, 1000000000), b = range(0, 1000000000), a * b % 4 = 5";
    try (CorpusResults results =
        analyze(CorpusJob.builder().goal(endless).timeout(Duration.ofMillis(200)))) {
      assertThat(rows(results.rows())).isEmpty();
      assertThat(rows(results.errors()))
          .singleElement()
          .matches(error -> error.mkString(" ").startsWith(module + " timeout <goal>:1:"));
    }
  }

  @Test
  void aModuleThatFillsTheHeapIsAnErrorAndItsNeighboursAreNot() throws IOException {
    String hog = module("hog.ll", "hog");
    for (int n = 0; n < 20; n++) {
      module(n + ".ll", "f");
    }
    Path rules =
        write(
            "hog.dl",
            """
            .decl most(n: number)
            most(1000000000000) :- function("@hog").
            most(3) :- function("@f").
            .decl wide(a: number, b: number, c: number, d: number)
            wide(a, b, b * b, b * b * b) :- most(n), a = range(0, n), b = a * 6364136223846793005.
            """);
    try (CorpusResults results =
        analyze(CorpusJob.builder().rules(rules).relations(List.of("wide")))) {
      assertThat(rows(results.errors().select("module", "kind")))
          .containsExactly(row(hog, "memory"));
      assertThat(rows(results.relation("wide"))).hasSize(20 * 3);
    }
  }

  @Test
  void aBatchThatKeepsCrashingIsLostAndTheJobGoesOn() throws IOException {
    String fine = "watched:" + module("fine.ll", "f");
    String fatal = "watched:" + module("fatal.ll", "f");
    CorpusJob job = CorpusJob.builder().goal("function(f)").batchBytes(1).build();
    try (CorpusResults results = job.analyze(spark, List.of(fine, fatal))) {
      assertThat(rows(results.rows())).containsExactly(row(fine, "@f"));
      assertThat(rows(results.errors().select("module", "kind")))
          .containsExactly(row(fatal, "lost"));
    }
    assertThat(WatchedFileSystem.OPENED).filteredOn("fatal.ll"::equals).hasSize(3);
  }

  @Test
  void badInputsAndUsedOutputsAreRefused() throws IOException {
    CorpusJob job = CorpusJob.builder().goal("function(f)").build();
    String out = folder + "/out";
    assertThatThrownBy(() -> job.write(spark, List.of(corpus.toString()), out))
        .hasMessage(corpus + ": error: holds no .ll or .bc file");
    assertThatThrownBy(() -> job.write(spark, List.of("absent.ll"), out))
        .hasMessage("absent.ll: error: no such file");
    assertThatThrownBy(() -> job.write(spark, List.of("nowhere:/a.ll"), out))
        .hasMessageStartingWith("nowhere:/a.ll: error: cannot list: ");
    Path source = write("a.c", "int a;");
    assertThatThrownBy(() -> job.write(spark, List.of(source.toString()), out))
        .hasMessage(source + ": error: a Spark job reads only .ll and .bc files");
    assertThat(Path.of(out)).doesNotExist();

    List<String> inputs = List.of(module("a.ll", "f"));
    Path precious = write("out/rows", "mine");
    for (String used : List.of(out, precious.toString())) {
      assertThatThrownBy(() -> job.write(spark, inputs, used))
          .hasMessage(used + ": error: already exists; name a new or empty folder");
    }
    assertThat(precious).hasContent("mine");
  }

  @Test
  void equalQuestionsShareTheirCompiledRules() {
    PortableRules rules = PortableRules.of(List.of(), "loop(l)");
    PortableRules copy = PortableRules.of(List.of(), "loop(l)");
    assertThat(Analyzers.of(new Question(rules, Map.of(), List.of(), null, null), 1))
        .isSameAs(Analyzers.of(new Question(copy, Map.of(), List.of(), null, null), 1));
  }

  @Test
  void aStorageErrorIsTriedAgainBeforeItCounts() throws IOException {
    String flaky = "watched:" + module("flaky.ll", "f");
    String down = "watched:" + module("down.ll", "g");
    try (CorpusResults results =
        CorpusJob.builder().goal("function(f)").build().analyze(spark, List.of(flaky, down))) {
      assertThat(rows(results.rows())).containsExactly(row(flaky, "@f"));
      assertThat(rows(results.errors()))
          .containsExactly(
              row(down, "input", down + ": error: cannot read the file: connection reset"));
    }
    assertThat(WatchedFileSystem.OPENED).filteredOn("down.ll"::equals).hasSize(3);
  }

  @Test
  void whatInputReadsTravelsWithTheJob() throws IOException {
    String module = module("a.ll", "f");
    Path rules =
        write(
            "r.dl",
            ".decl hot(f: Function, n: number) .input hot .decl unused(n: number) .input unused");
    Path facts = write("facts/hot.facts", "@f\t7\n@other\t8\n");
    CorpusJob job =
        CorpusJob.builder()
            .rules(rules)
            .facts(facts.getParent())
            .goal("hot(f, n), function(f)")
            .build();
    Files.delete(facts);
    try (CorpusResults results = job.analyze(spark, List.of(module))) {
      assertThat(rows(results.rows())).containsExactly(row(module, "@f", 7L));
    }
  }

  @Test
  void missingDebugInformationIsToldWhereItWasNeeded() throws IOException {
    module("a.ll", "f");
    for (String goal : List.of("function(f)", "source_function(f, _)")) {
      try (CorpusResults results = analyze(CorpusJob.builder().goal(goal))) {
        assertThat(rows(results.errors())).isEmpty();
        assertThat(results.missesDebugInformation()).isEqualTo(goal.startsWith("source"));
      }
    }
  }
}
