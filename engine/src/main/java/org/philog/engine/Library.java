package org.philog.engine;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.schema.Declaration;

/** Rule files under the {@code philog.} namespace, loaded by relation. Safe for several threads. */
@SuppressWarnings("DoNotCallSuggester")
public final class Library {
  /** Gives the bytes of one of the library's files. */
  public interface Reader {
    byte[] read(String path) throws IOException;
  }

  /** Reads nothing yet. Files are searched in order, so the most used come first. */
  public Library(List<String> paths, Reader reader) {}

  /** The relation with this short or full name. */
  public @Nullable Declaration declaration(String name) {
    throw new UnsupportedOperationException();
  }

  /** Every relation, private ones too, in the order of the files. */
  public List<Declaration> declarations() {
    throw new UnsupportedOperationException();
  }

  /** Compiles all of the library, and fails with every error in it. */
  public void check() {
    throw new UnsupportedOperationException();
  }
}
