package org.philog.lsp.features;

import org.jspecify.annotations.Nullable;
import org.philog.lsp.program.Meanings;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.syntax.Word;

/** A place in a file, and the program through which the file is understood. */
public record Cursor(Program program, SourceFile file, int offset) {
  Meanings meanings() {
    return program.meanings(file.path());
  }

  /** The word under the cursor. */
  @Nullable Word word() {
    return file.syntax().at(offset);
  }
}
