package org.philog.engine.io;

import java.nio.file.Path;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Declaration;
import org.philog.engine.value.Values;

/** Tab-separated fact files. */
@SuppressWarnings("DoNotCallSuggester")
public final class FactFiles {
  private FactFiles() {}

  /** Replaces the file with the rows, or fails and leaves it as it was. */
  public static void write(Path file, Declaration relation, Rows rows, Values values) {
    throw new UnsupportedOperationException();
  }
}
