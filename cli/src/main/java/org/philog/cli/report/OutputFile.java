package org.philog.cli.report;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.engine.io.StagedFiles;
import org.philog.engine.source.ProgramException;

/** A file that is written whole or not at all. The name {@code -} is standard output. */
public final class OutputFile implements AutoCloseable {
  private final StagedFiles files = new StagedFiles();
  private final boolean isStandardOutput;
  private final OutputStream out;

  public OutputFile(Path file, Console console) throws IOException {
    isStandardOutput = file.toString().equals("-");
    // The file may be standard output by another name.
    console.out().flush();
    out = isStandardOutput ? console.out() : new BufferedOutputStream(files.open(file), 1 << 16);
  }

  public static void write(Path file, byte[] bytes, Console console) {
    try (OutputFile output = new OutputFile(file, console)) {
      output.stream().write(bytes);
      output.commit();
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** The error to report, which names the file and not its draft. */
  public static RuntimeException failure(Path file, IOException cause) {
    return cause instanceof NoSuchFileException
        ? new BadInputException(file, "cannot write: its folder does not exist")
        : ProgramException.of(file.toString(), "write", cause);
  }

  public OutputStream stream() {
    return out;
  }

  public void commit() throws IOException {
    if (!isStandardOutput) {
      out.close();
      files.commit();
    }
  }

  /** Leaves the file as it was, unless it was committed. */
  @Override
  public void close() {
    files.close();
  }
}
