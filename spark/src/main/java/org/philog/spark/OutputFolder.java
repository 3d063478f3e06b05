package org.philog.spark;

import java.io.IOException;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.philog.engine.source.ProgramException;

/**
 * Writes a job's tables as Parquet. The packing is written first, and the tables are cut from that
 * copy. A cache would not do: Spark refills a lost one by analysing again, and a module that is
 * near its time limit could then be both among the rows and among the errors.
 */
final class OutputFolder {
  private static final String STAGING = "staging";
  private static final String SUCCESS = "_SUCCESS";

  /** A row group is buffered on the heap that the analysis needs. */
  private static final long STAGED_GROUP_BYTES = 16 << 20;

  private final String name;
  private final Path path;
  private final FileSystem files;

  private OutputFolder(String name, Path path, FileSystem files) {
    this.name = name;
    this.path = path;
    this.files = files;
  }

  /** A folder that is empty or does not exist yet. */
  static OutputFolder unused(String name, Configuration hadoop) {
    try {
      Path path = Locations.resolve(name, hadoop);
      FileSystem files = path.getFileSystem(hadoop);
      if (files.exists(path)
          && (!files.getFileStatus(path).isDirectory() || files.listStatus(path).length > 0)) {
        throw new CorpusException(name, "already exists; name a new or empty folder");
      }
      return new OutputFolder(name, path, files);
    } catch (IOException e) {
      throw cannotWrite(name, e);
    }
  }

  /** Gives the means to read each table back. */
  Function<TableShape, Dataset<Row>> write(PackedTables packing, Dataset<Row> packed) {
    SparkSession spark = packed.sparkSession();
    Path staging = new Path(path, STAGING);
    try {
      if (!files.mkdirs(path)) {
        throw new IOException("the folder cannot be made");
      }
      packed.write().option("parquet.block.size", STAGED_GROUP_BYTES).parquet(staging.toString());
      Dataset<Row> staged = read(spark, staging, packing.schema());
      for (TableShape table : packing.tables()) {
        packing.unpack(staged, table).write().parquet(folderOf(table).toString());
      }
      files.delete(staging, true);
      files.create(new Path(path, SUCCESS), false).close();
    } catch (IOException e) {
      throw cannotWrite(name, e);
    }
    return table -> read(spark, folderOf(table), table.schema());
  }

  private Path folderOf(TableShape table) {
    return new Path(path, table.folder());
  }

  private static Dataset<Row> read(SparkSession spark, Path folder, StructType schema) {
    return spark.read().schema(schema).parquet(Locations.asPattern(folder));
  }

  private static CorpusException cannotWrite(String name, IOException failure) {
    return new CorpusException(name, "cannot write: " + ProgramException.reason(failure));
  }
}
