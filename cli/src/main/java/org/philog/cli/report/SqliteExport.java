package org.philog.cli.report;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;

/** Writes derived relations as tables. Values go in as parameters, and names are quoted. */
public final class SqliteExport {
  private static final int BATCH_ROWS = 4096;

  private SqliteExport() {}

  /** The file is empty. */
  public static void write(Path file, Analysis analysis, List<Declaration> relations)
      throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri())) {
      database.setAutoCommit(false);
      Set<String> written = new HashSet<>();
      Set<String> tables = new HashSet<>();
      for (Declaration relation : relations) {
        if (written.add(relation.name())) {
          String table = distinctName(relation.shortName(), tables);
          create(database, table, relation.columns());
          fill(database, table, relation.columns(), analysis.rowsOf(relation).sorted());
        }
      }
      database.commit();
    }
  }

  /** SQL ignores case, so a name that differs from an earlier one only by it gets an underscore. */
  private static String distinctName(String wanted, Set<String> taken) {
    String name = wanted;
    while (!taken.add(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static void create(Connection database, String table, List<Column> columns)
      throws SQLException {
    Set<String> names = new HashSet<>();
    List<String> definitions = new ArrayList<>();
    for (Column column : columns) {
      definitions.add(
          distinctName(column.name(), names)
              + " "
              + sqlType(column)
              + (sqlType(column).equals("REAL") ? "" : " NOT NULL"));
    }
    try (Statement statement = database.createStatement()) {
      statement.execute(
          "CREATE TABLE "
              + table
              + " ("
              + (columns.isEmpty() ? "holds INTEGER NOT NULL" : String.join(", ", definitions))
              + ")");
    }
  }

  private static String sqlType(Column column) {
    Kind kind = column.type().kind();
    return kind == Kind.SYMBOL || column.type().isCompound()
        ? "TEXT"
        : kind == Kind.FLOAT ? "REAL" : "INTEGER";
  }

  private static void fill(Connection database, String table, List<Column> columns, List<Row> rows)
      throws SQLException {
    List<String> types = columns.stream().map(SqliteExport::sqlType).toList();
    String values =
        columns.isEmpty() ? "1" : String.join(", ", Collections.nCopies(columns.size(), "?"));
    try (PreparedStatement insert =
        database.prepareStatement("INSERT INTO " + table + " VALUES (" + values + ")")) {
      int count = 0;
      for (Row row : rows) {
        for (int column = 0; column < types.size(); column++) {
          switch (types.get(column)) {
            case "TEXT" -> insert.setString(column + 1, row.text(column));
            case "REAL" -> insert.setDouble(column + 1, row.real(column));
            default -> insert.setLong(column + 1, row.number(column));
          }
        }
        insert.addBatch();
        if (++count % BATCH_ROWS == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
  }
}
