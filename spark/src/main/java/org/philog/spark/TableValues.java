package org.philog.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.philog.analysis.Table;

/**
 * One module's rows of one table, as Spark's values. All are made before the first is handed on, so
 * that a failure leaves no part of a module behind.
 */
final class TableValues {
  private final int size;
  private final Object[][] columns;

  TableValues(Table table, List<ColumnType> types) {
    size = table.size();
    columns = new Object[types.size()][size];
    // Identifiers are long and repeat, so equal cells share an object.
    Map<Object, Object> distinct = new HashMap<>();
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < columns.length; column++) {
        Object value = types.get(column).read(table.get(row), column);
        columns[column][row] = distinct.computeIfAbsent(value, first -> first);
      }
    }
  }

  int size() {
    return size;
  }

  Row row(String module, int index) {
    Object[] values = new Object[columns.length + 1];
    values[0] = module;
    for (int column = 0; column < columns.length; column++) {
      values[column + 1] = columns[column][index];
    }
    return RowFactory.create(values);
  }
}
