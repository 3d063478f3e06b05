package org.philog.engine.io;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a program's {@code .input} and {@code .output} directives read and write.
 *
 * @param factDirectory null for what the program's pragma says, or else the working directory
 * @param outputDirectory likewise; {@code -} sends every output to {@code out}
 */
public record Environment(
    @Nullable Path factDirectory,
    @Nullable Path outputDirectory,
    InputStream in,
    OutputStream out) {}
