package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;

/** A file given to {@code --rules} reads its {@code .input} in every command. */
class InputDirectiveTest {
  private static final String MODULE = "define void @f() {\n  ret void\n}\n; HOLDS: hot(_, 7)\n";
  private static final String HOT = ".decl hot(f: Function, n: number) .output hot .input hot";

  @TempDir Path folder;
  private Path module;
  private Path rules;
  private Path facts;

  @BeforeEach
  void writeFiles() throws IOException {
    module = Files.writeString(folder.resolve("m.ll"), MODULE);
    rules = Files.writeString(folder.resolve("r.dl"), HOT);
    facts = Files.writeString(folder.resolve("hot.facts"), "@f\t7\n");
  }

  private Outcome run(Object... words) {
    return Philog.run(
        Stream.concat(Stream.of(words), Stream.of("--rules", rules, "-F", folder)).toArray());
  }

  @Test
  void itsRowsAreThere() throws SQLException {
    assertThat(run("query", module, "hot(f, n), function(f)", "--format", "tsv").lines())
        .containsExactly("@f\t7");
    assertThat(run("graph", module, "hot(f, n)", "-o", "-").succeeded()).contains("->");
    assertThat(run("why", module, "hot(_, 7)").succeeded()).contains("given");
    run("test", module).succeeded();
    run("facts", module, "-D", folder.resolve("out")).succeeded();
    assertThat(folder.resolve("out/hot.facts")).hasSameTextualContentAs(facts);
    run("export", module, "-o", folder.resolve("x.db")).succeeded();
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("x.db"));
        ResultSet row = database.createStatement().executeQuery("SELECT n FROM hot")) {
      assertThat(row.getInt(1)).isEqualTo(7);
    }
  }

  @Test
  void aMissingFileIsAnError() throws IOException {
    Files.delete(facts);
    assertThat(run("query", module, "hot(f, n)", "--fail-on-rows").failed(1))
        .contains("r.dl:1:", "hot.facts");
    Path matrix = Philog.ROOT.resolve("examples/matrix.ll");
    assertThat(run("opt", matrix, "-p", "specialize", "-o", "-").failed(1)).contains("hot.facts");
  }

  @Test
  void standardInputServesEveryModule() throws IOException {
    Files.writeString(folder.resolve("n.ll"), MODULE);
    Files.writeString(rules, HOT + "(IO=stdin)");
    assertThat(
            Philog.runWithInput(
                    "@f\t7\n",
                    "query",
                    folder,
                    "hot(f, n), function(f)",
                    "--rules",
                    rules,
                    "--format",
                    "tsv")
                .lines())
        .hasSize(2)
        .allMatch(row -> row.endsWith("@f\t7"));
  }

  @Test
  void aChangedFileMakesResumedModulesDue() throws IOException {
    Path out = folder.resolve("out");
    run("facts", module, "-D", out, "--resume").succeeded();
    Files.writeString(facts, "@f\t88\n");
    run("facts", module, "-D", out, "--resume").succeeded();
    assertThat(out.resolve("hot.facts")).hasContent("@f\t88");
  }

  @Test
  void noOutputReplacesIt() {
    assertThat(run("opt", module, "-o", facts).failed(2)).contains("would replace the input");
  }
}
