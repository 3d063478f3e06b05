package org.philog.engine;

import java.util.List;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.Diagnostic;

/**
 * What can be said of a program whether or not it has errors.
 *
 * @param declarations its own relations; a column whose type has an error has the type {@code ?}
 * @param diagnostics the errors that compiling it would throw, then its warnings
 */
public record Outline(List<Declaration> declarations, List<Diagnostic> diagnostics) {}
