package org.philog.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.SymbolIndex;
import org.philog.engine.source.Diagnostic;

/**
 * What can be said of a program whether or not it has errors.
 *
 * @param symbols its own names
 * @param program null if it has a syntax error, and fit only to be asked for its warnings
 */
public record Outline(
    SymbolIndex symbols, List<Diagnostic> errors, @Nullable CompiledProgram program) {}
