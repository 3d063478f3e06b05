package org.philog.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.types.StructType;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;

/**
 * One table of a job's results. Its first column is the module's name.
 *
 * @param folder where it is written, below the output folder
 * @param names of all columns
 * @param types of the columns after the first
 */
record TableShape(String folder, List<String> names, List<ColumnType> types)
    implements Serializable {
  static final String ROWS = "rows";
  static final TableShape ERRORS =
      new TableShape(
          "errors",
          List.of("module", "kind", "message"),
          List.of(ColumnType.TEXT, ColumnType.TEXT));

  static String folderOf(String relation) {
    return "relations/" + relation;
  }

  static TableShape of(String folder, Declaration relation) {
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    List<ColumnType> types = new ArrayList<>();
    for (Column column : relation.columns()) {
      names.add(unused(column.name(), taken));
      types.add(ColumnType.of(column.type()));
    }
    // As on the command line, it is this column that gives way to a user's `module`.
    names.add(0, unused("module", taken));
    return new TableShape(folder, List.copyOf(names), List.copyOf(types));
  }

  /** Spark takes names that differ only in case for the same. */
  private static String unused(String wanted, Set<String> taken) {
    String name = wanted;
    while (!taken.add(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return name;
  }

  StructType schema() {
    StructType schema = new StructType().add(names.get(0), ColumnType.TEXT.dataType(), false);
    for (int column = 0; column < types.size(); column++) {
      schema = schema.add(names.get(column + 1), types.get(column).dataType(), false);
    }
    return schema;
  }
}
