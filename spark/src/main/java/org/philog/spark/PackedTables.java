package org.philog.spark;

import static org.apache.spark.sql.functions.col;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Carries all of a job's tables in one dataset, so that one analysis of a module fills them all. It
 * has a struct column for each table, and just one of them is set in each row.
 *
 * @param tables the answers, and last the errors
 */
record PackedTables(List<TableShape> tables) implements Serializable {
  static PackedTables of(List<TableShape> answers) {
    List<TableShape> tables = new ArrayList<>(answers);
    tables.add(TableShape.ERRORS);
    return new PackedTables(List.copyOf(tables));
  }

  StructType schema() {
    StructType schema = new StructType();
    for (int table = 0; table < tables.size(); table++) {
      schema = schema.add(column(table), tables.get(table).schema());
    }
    return schema;
  }

  Row pack(int table, Row row) {
    Object[] columns = new Object[tables.size()];
    columns[table] = row;
    return RowFactory.create(columns);
  }

  Row pack(String module, Failure failure) {
    return pack(
        tables.size() - 1, RowFactory.create(module, failure.kind().word(), failure.message()));
  }

  Dataset<Row> unpack(Dataset<Row> packed, TableShape table) {
    String column = column(tables.indexOf(table));
    return packed.where(col(column).isNotNull()).select(column + ".*");
  }

  private static String column(int table) {
    return "table" + table;
  }
}
