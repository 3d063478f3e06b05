package org.philog.engine.io;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** Fact files, outside any directive. */
public final class FactFiles {
  /** The options under which any symbol survives being written and read, also inside a record. */
  public static final Map<String, String> LOSSLESS = Map.of("rfc4180", "true");

  /**
   * Those for a file without records that Soufflé wrote so: it puts a backslash before each quote
   * in a symbol.
   */
  public static final Map<String, String> FROM_SOUFFLE =
      Map.of("rfc4180", "true", DelimitedReader.STRAY_BACKSLASHES, "true");

  private FactFiles() {}

  /** Replaces the file with tab-separated rows, or fails and leaves it as it was. */
  public static void write(Path file, Declaration relation, Rows rows, Values values) {
    write(file, relation, Map.of(), rows, values);
  }

  /** Likewise, with the options of an {@code .output} directive. */
  public static void write(
      Path file, Declaration relation, Map<String, String> options, Rows rows, Values values) {
    try (StagedFiles staged = new StagedFiles()) {
      Outputs.store(
          new Transfer("output", relation, options, relation.location()),
          file,
          staged,
          rows,
          values);
      staged.commit();
    }
  }

  /** Reads a delimited file, with the options of an {@code .input} directive. */
  public static void read(
      Path file, Declaration relation, Map<String, String> options, Values values, RowSink sink) {
    Transfer transfer = new Transfer("input", relation, options, relation.location());
    try (InputStream in = new FileInputStream(file.toFile())) {
      new DelimitedReader(transfer, file.toString(), in, values).readInto(sink, 1);
    } catch (IOException e) {
      throw ProgramException.of(file.toString(), "read", e);
    }
  }
}
