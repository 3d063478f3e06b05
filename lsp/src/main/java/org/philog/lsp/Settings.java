package org.philog.lsp;

import java.nio.file.Path;
import java.util.List;
import org.philog.analysis.Preprocessing;

/**
 * How the server reads programs.
 *
 * @param rules files that are part of every program
 * @param cache the folder under which the library is copied
 */
public record Settings(List<Path> rules, Preprocessing preprocessing, Path cache, String version) {}
