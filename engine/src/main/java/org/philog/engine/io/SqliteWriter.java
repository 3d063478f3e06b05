package org.philog.engine.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/**
 * Internal. Replaces tables of an SQLite database in one transaction, and leaves the rest of it as
 * it is. Values go in as parameters, and names are quoted.
 */
public final class SqliteWriter implements AutoCloseable {
  /** Whom the tables are for. */
  public enum Audience {
    /** Records as a query prints them, and NaN as NULL, which no other column can be. */
    PEOPLE,
    /** Every value so that {@code .input} reads it back the same. */
    RULES
  }

  /** How long another writer is waited for. */
  private static final int PATIENCE_MILLIS = 600_000;

  private static final int BATCH_ROWS = 4096;

  private final Path file;
  private final Audience audience;
  private final boolean isNew;
  private final Connection database;
  private boolean isCommitted;

  /** Opens or makes the database, and waits until no one else writes to it. */
  public SqliteWriter(Path file, Audience audience) {
    this.file = file;
    this.audience = audience;
    isNew = !Files.exists(file);
    if (!isNew && !Files.isRegularFile(file)) {
      throw new ProgramException(file.toString(), "cannot write: a database must be a plain file");
    }
    try {
      database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw failure(e);
    }
    try {
      execute("PRAGMA busy_timeout = " + PATIENCE_MILLIS);
      execute("BEGIN IMMEDIATE");
    } catch (SQLException e) {
      close();
      throw failure(e);
    }
  }

  /** SQL ignores case, so a name that differs from an earlier one only by it gets an underscore. */
  public static String distinctName(String wanted, Set<String> taken) {
    String name = wanted;
    while (!taken.add(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return name;
  }

  /** Gives a table these rows, in their order, and no others. */
  public void replace(String table, List<Column> columns, Rows rows, Values values) {
    String parameters =
        columns.isEmpty() ? "1" : String.join(", ", Collections.nCopies(columns.size(), "?"));
    try {
      makeEmpty(table, columns);
      try (PreparedStatement insert =
          database.prepareStatement(
              "INSERT INTO " + quote(table) + " VALUES (" + parameters + ")")) {
        long[] count = {0};
        rows.forEach(row -> add(insert, columns, row, values, ++count[0] % BATCH_ROWS == 0));
        insert.executeBatch();
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  public void commit() {
    try {
      execute("COMMIT");
      isCommitted = true;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Takes back what was not committed. */
  @Override
  public void close() {
    try {
      database.close();
    } catch (SQLException e) {
      throw failure(e);
    }
    if (isNew && !isCommitted && file.toFile().length() == 0) {
      file.toFile().delete();
    }
  }

  /** A table with the same columns stays, so that the user's indexes on it do. */
  private void makeEmpty(String table, List<Column> columns) throws SQLException {
    String creation = "CREATE TABLE " + quote(table) + " (" + definitions(columns) + ")";
    String kind = "table";
    boolean isSame = false;
    try (PreparedStatement query =
        database.prepareStatement(
            "SELECT type, sql FROM sqlite_master"
                + " WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE")) {
      query.setString(1, table);
      try (ResultSet found = query.executeQuery()) {
        if (found.next()) {
          // Soufflé leaves a view under a relation's name.
          kind = found.getString(1);
          isSame = creation.equals(found.getString(2));
        }
      }
    }
    if (isSame) {
      execute("DELETE FROM " + quote(table));
    } else {
      execute("DROP " + kind + " IF EXISTS " + quote(table));
      execute(creation);
    }
  }

  private String definitions(List<Column> columns) {
    String required = audience == Audience.PEOPLE ? " NOT NULL" : "";
    Set<String> names = new HashSet<>();
    List<String> definitions = new ArrayList<>();
    for (Column column : columns) {
      Type root = column.type().root();
      String type = root == Type.SYMBOL || root.isCompound() ? "TEXT" : "INTEGER";
      definitions.add(
          quote(distinctName(column.name(), names))
              + " "
              + (root == Type.FLOAT ? "REAL" : type + required));
    }
    return columns.isEmpty() ? "holds INTEGER" + required : String.join(", ", definitions);
  }

  private void add(
      PreparedStatement insert,
      List<Column> columns,
      long[] row,
      Values values,
      boolean endsBatch) {
    try {
      for (int at = 0; at < columns.size(); at++) {
        insert.setObject(at + 1, stored(columns.get(at).type().root(), row[at], values));
      }
      insert.addBatch();
      if (endsBatch) {
        insert.executeBatch();
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private Object stored(Type type, long value, Values values) {
    if (type.isCompound()) {
      return ValueText.compound(type, value, values, audience == Audience.RULES);
    } else if (type == Type.FLOAT) {
      double real = Double.longBitsToDouble(value);
      return Double.isNaN(real) && audience == Audience.RULES
          ? ValueText.render(type, value, values)
          : real;
    }
    return type == Type.SYMBOL ? values.symbols().text(value) : value;
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  private ProgramException failure(SQLException cause) {
    // The driver's messages read "[CODE] The code's meaning (SQLite's own words)".
    String words =
        String.valueOf(cause.getMessage()).replaceFirst("(?s)^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
    return new ProgramException(file.toString(), "cannot write: " + words);
  }

  static String quote(String name) {
    return "\"" + name.replace("\"", "\"\"") + "\"";
  }
}
