package org.philog.spark;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;

/** Reads a table without Spark. */
final class ParquetRows {
  private ParquetRows() {}

  /** Each row as the command line's {@code tsv} has it, sorted. */
  static List<String> of(Path table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(table, "*.parquet")) {
      for (Path part : parts) {
        org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(part.toUri());
        try (ParquetReader<Group> in =
            ParquetReader.builder(new GroupReadSupport(), file).build()) {
          for (Group row = in.read(); row != null; row = in.read()) {
            StringJoiner line = new StringJoiner("\t");
            for (int column = 0; column < row.getType().getFieldCount(); column++) {
              line.add(row.getValueToString(column, 0));
            }
            rows.add(line.toString());
          }
        }
      }
    }
    return rows.stream().sorted().toList();
  }
}
