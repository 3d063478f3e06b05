package org.philog.engine.io;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;
import org.philog.engine.eval.RowSink;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Reads a relation from a table of an SQLite database. Records and branches are stored as text. */
final class SqliteTables {
  private SqliteTables() {}

  static void read(Transfer transfer, Path file, Values values, RowSink sink) throws IOException {
    // Connecting would create a file that is missing.
    Path existing = file.toRealPath();
    List<Column> columns = transfer.relation().columns();
    try (Connection connection = connect(existing);
        PreparedStatement query =
            connection.prepareStatement("SELECT * FROM " + SqliteWriter.quote(transfer.name()));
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

  private static Connection connect(Path file) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
  }
}
