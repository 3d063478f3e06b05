package org.philog.lsp.program;

import org.philog.lsp.syntax.Word;

/** A word of a file. */
public record Place(SourceFile file, Word word) {}
