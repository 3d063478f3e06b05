package org.philog.engine.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Relations as tables of an SQLite database. Records and branches are stored as text. */
final class SqliteTables {
  private SqliteTables() {}

  static void read(Transfer transfer, Path file, Values values, RowSink sink) throws IOException {
    // Connecting would create a file that is missing.
    Path existing = file.toRealPath();
    List<Column> columns = transfer.relation().columns();
    try (Connection connection = connect(existing);
        PreparedStatement query =
            connection.prepareStatement("SELECT * FROM " + quote(transfer.name()));
        ResultSet result = query.executeQuery()) {
      long[] row = new long[columns.size()];
      for (long number = 1; result.next(); number++) {
        for (int at = 0; at < row.length; at++) {
          try {
            row[at] = value(columns.get(at).type(), result.getObject(at + 1), values);
          } catch (BadValue e) {
            throw new IOException(
                e.reason()
                    + " in row "
                    + number
                    + ", column "
                    + (at + 1)
                    + " of "
                    + transfer.name(),
                e);
          }
        }
        sink.add(row);
      }
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static long value(Type type, @Nullable Object stored, Values values) {
    if (stored == null && type.kind() == Kind.SYMBOL) {
      return values.symbols().intern("");
    } else if (stored == null || stored instanceof byte[]) {
      throw new BadValue(0, "found " + (stored == null ? "NULL" : "a blob"));
    } else if (type.kind() == Kind.UNSIGNED
        && (stored instanceof Long || stored instanceof Integer)) {
      return ((Number) stored).longValue();
    }
    return ValueParser.parse(type, stored.toString(), values);
  }

  /** Replaces one table in {@code draft}, which starts as a copy of {@code file}. */
  static void write(Transfer transfer, Path file, Path draft, Rows rows, Values values)
      throws IOException {
    if (Files.size(draft) == 0 && Files.isRegularFile(file)) {
      try (OutputStream out = Files.newOutputStream(draft)) {
        Files.copy(file, out);
      }
    }
    List<Column> columns = transfer.relation().columns();
    List<String> definitions = new ArrayList<>();
    for (Column column : columns) {
      Type root = column.type().root();
      definitions.add(
          quote(column.name())
              + (root == Type.FLOAT
                  ? " REAL"
                  : root == Type.SYMBOL || root.isCompound() ? " TEXT" : " INTEGER"));
    }
    String table = quote(transfer.name());
    String parameters =
        columns.isEmpty() ? "1" : String.join(", ", Collections.nCopies(columns.size(), "?"));
    try (Connection connection = connect(draft)) {
      connection.setAutoCommit(false);
      drop(connection, transfer.name());
      execute(
          connection,
          "CREATE TABLE "
              + table
              + " ("
              + (columns.isEmpty() ? "holds INTEGER" : String.join(", ", definitions))
              + ")");
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO " + table + " VALUES (" + parameters + ")")) {
        SortedRows.forEach(rows, columns.size(), row -> insert(insert, columns, row, values));
      }
      connection.commit();
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void insert(
      PreparedStatement insert, List<Column> columns, long[] row, Values values) {
    try {
      for (int at = 0; at < columns.size(); at++) {
        Type root = columns.get(at).type().root();
        if (root.isCompound()) {
          insert.setString(at + 1, ValueText.compound(root, row[at], values, true));
        } else if (root == Type.SYMBOL
            || (root == Type.FLOAT && Double.isNaN(Double.longBitsToDouble(row[at])))) {
          insert.setString(at + 1, ValueText.render(root, row[at], values));
        } else if (root == Type.FLOAT) {
          insert.setDouble(at + 1, Double.longBitsToDouble(row[at]));
        } else {
          insert.setLong(at + 1, row[at]);
        }
      }
      insert.executeUpdate();
    } catch (SQLException e) {
      throw new UncheckedIOException(new IOException(e.getMessage(), e));
    }
  }

  /** Soufflé leaves a view under the relation's name, and philog a table. */
  private static void drop(Connection connection, String name) throws SQLException {
    boolean isView;
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT 1 FROM sqlite_master WHERE type = 'view' AND name = ?")) {
      query.setString(1, name);
      try (ResultSet result = query.executeQuery()) {
        isView = result.next();
      }
    }
    execute(connection, (isView ? "DROP VIEW " : "DROP TABLE IF EXISTS ") + quote(name));
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.executeUpdate();
    }
  }

  private static Connection connect(Path file) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
  }

  private static String quote(String name) {
    return "\"" + name.replace("\"", "\"\"") + "\"";
  }
}
