package org.philog.spark;

import java.math.BigDecimal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.philog.analysis.Row;
import org.philog.engine.schema.Type;

/** How a Datalog column looks in Spark. */
enum ColumnType {
  NUMBER,
  UNSIGNED,
  FLOAT,
  TEXT;

  /** Spark has no unsigned type, and 2^64-1 has this many digits. */
  private static final int UNSIGNED_DIGITS = 20;

  static ColumnType of(Type type) {
    if (type.isCompound()) {
      return TEXT;
    }
    return switch (type.kind()) {
      case NUMBER -> NUMBER;
      case UNSIGNED -> UNSIGNED;
      case FLOAT -> FLOAT;
      case SYMBOL, RECORD -> TEXT;
    };
  }

  DataType dataType() {
    return switch (this) {
      case NUMBER -> DataTypes.LongType;
      case UNSIGNED -> DataTypes.createDecimalType(UNSIGNED_DIGITS, 0);
      case FLOAT -> DataTypes.DoubleType;
      case TEXT -> DataTypes.StringType;
    };
  }

  Object read(Row row, int column) {
    return switch (this) {
      case NUMBER -> row.number(column);
      case UNSIGNED -> new BigDecimal(Long.toUnsignedString(row.number(column)));
      case FLOAT -> row.real(column);
      case TEXT -> row.text(column);
    };
  }
}
