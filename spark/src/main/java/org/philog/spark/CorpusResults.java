package org.philog.spark;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.util.LongAccumulator;

/**
 * The tables of a {@link CorpusJob}. Each starts with the column {@code module}. A module is either
 * in {@link #errors} or has all of its rows in the other tables.
 */
public final class CorpusResults implements AutoCloseable {
  private final int modules;
  private final List<TableShape> tables;
  private final Function<TableShape, Dataset<Row>> reader;
  private final LongAccumulator withoutDebugInformation;
  private final Runnable release;

  CorpusResults(
      int modules,
      List<TableShape> tables,
      Function<TableShape, Dataset<Row>> reader,
      LongAccumulator withoutDebugInformation,
      Runnable release) {
    this.modules = modules;
    this.tables = tables;
    this.reader = reader;
    this.withoutDebugInformation = withoutDebugInformation;
    this.release = release;
  }

  /** How many modules the inputs stand for, failed ones included. */
  public int modules() {
    return modules;
  }

  /**
   * The answers to the goal.
   *
   * @throws IllegalArgumentException if the job has no goal
   */
  public Dataset<Row> rows() {
    return table(TableShape.ROWS, "the job has no goal");
  }

  /**
   * The rows of one of {@link CorpusJob#relations}.
   *
   * @throws IllegalArgumentException for any other name
   */
  public Dataset<Row> relation(String name) {
    return table(TableShape.folderOf(name), "the job does not derive " + name);
  }

  /** A row for each module that failed: {@code module}, {@code kind} and {@code message}. */
  public Dataset<Row> errors() {
    return reader.apply(TableShape.ERRORS);
  }

  /** Drops what {@link CorpusJob#analyze} keeps on the executors. Written files stay. */
  @Override
  public void close() {
    release.run();
  }

  private Dataset<Row> table(String folder, String otherwise) {
    return tables.stream()
        .filter(table -> table.folder().equals(folder))
        .findFirst()
        .map(reader)
        .orElseThrow(() -> new IllegalArgumentException(otherwise));
  }

  /**
   * Whether a module that has been analysed so far was asked of its source, and was compiled
   * without -g.
   */
  public boolean missesDebugInformation() {
    return withoutDebugInformation.sum() > 0;
  }
}
