package org.philog.cli.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.engine.io.StagedFiles;

/** A report that is written whole or not at all. The name {@code -} is standard output. */
public final class OutputFile {
  private OutputFile() {}

  /** Refuses a hopeless name before the work is done. */
  public static void check(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file, "cannot write: it is a folder");
    }
    if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
      throw new BadInputException(file, "cannot write: its folder does not exist");
    }
  }

  public static void write(Path file, byte[] bytes, Console console) throws IOException {
    if (file.toString().equals("-")) {
      console.out().writeBytes(bytes);
      return;
    }
    try (StagedFiles files = new StagedFiles()) {
      Files.write(files.draftOf(file), bytes);
      files.commit();
    }
  }
}
