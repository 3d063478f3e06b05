package org.philog.tests.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;

/** Writing to SQLite loses nothing that is in the database, or that others are writing to it. */
class SqliteOutputTest {
  private static final Path MODULE = Philog.ROOT.resolve("examples/matrix.ll");

  @TempDir Path folder;

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("x.db"));
  }

  private static void execute(Connection database, String... commands) throws SQLException {
    try (Statement statement = database.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    }
  }

  private String ask(String query) throws SQLException {
    try (Connection database = connect();
        Statement statement = database.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      assertThat(row.next()).isTrue();
      return row.getString(1);
    }
  }

  private Outcome output(String table, String more) {
    String program =
        ".decl %s(x: number) %1$s(x) :- x = range(0, 5000). .output %1$s(IO=sqlite, dbname=\"x.db\") %s";
    return Philog.runWithInput(program.formatted(table, more), "run", "-", "-D", folder);
  }

  private Outcome export(Path file) {
    return Philog.run("export", MODULE, "-o", file, "--relations", "loop");
  }

  @Test
  void whatAnOpenWriteAheadLogHoldsIsKept() throws SQLException {
    try (Connection user = connect()) {
      execute(
          user,
          "PRAGMA journal_mode = WAL",
          "CREATE TABLE notes(x)",
          "INSERT INTO notes VALUES (7)");
      output("a", "").succeeded();
      export(folder.resolve("x.db")).succeeded();
      execute(user, "INSERT INTO notes SELECT count(*) FROM a");
    }
    assertThat(ask("SELECT group_concat(x) FROM notes")).isEqualTo("7,5000");
    assertThat(ask("PRAGMA integrity_check")).isEqualTo("ok");
  }

  @Test
  void exportingAgainReplacesRowsAndKeepsTheUsersIndex() throws SQLException {
    export(folder.resolve("x.db")).succeeded();
    String loops = ask("SELECT count(*) FROM loop");
    try (Connection user = connect()) {
      execute(user, "CREATE INDEX mine ON loop(l)", "INSERT INTO loop VALUES ('stale')");
    }
    export(folder.resolve("x.db")).succeeded();
    assertThat(ask("SELECT count(*) FROM loop")).isEqualTo(loops);
    assertThat(ask("SELECT name FROM sqlite_master WHERE type = 'index'")).isEqualTo("mine");
  }

  @Test
  void writersAtTheSameTimeAllKeepTheirTables() throws SQLException {
    Stream.of("a", "b", "c", "d")
        .map(
            table ->
                CompletableFuture.supplyAsync(
                    () -> output(table, ""), work -> new Thread(work).start()))
        .toList()
        .forEach(run -> run.join().succeeded());
    assertThat(ask("SELECT count(*) FROM sqlite_master")).isEqualTo("4");
  }

  @Test
  void aRunThatFailsLeavesNoTable() throws SQLException, IOException {
    output("a", "").succeeded();
    Files.writeString(folder.resolve("y.db"), "no database, but some notes of the user's");
    assertThat(output("b", ".output b(IO=sqlite, dbname=\"y.db\")").failed(1))
        .contains("y.db: error: cannot write");
    assertThat(ask("SELECT group_concat(name) FROM sqlite_master")).isEqualTo("a");
  }

  @Test
  void aFileOfAnotherKindIsLeftAlone() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "some notes of the user's");
    assertThat(export(notes).failed(1)).contains("cannot write: file is not a database");
    assertThat(notes).hasContent("some notes of the user's");
  }
}
