package org.philog.frontend.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header that a precompiled header was made from. A precompiled one serves only the
 * compiler that made it, so philog's clang reads the text.
 */
public final class PrecompiledHeaders {
  private static final List<String> ENDINGS = List.of(".gch", ".pch");

  /** By the precompiled file. */
  private final Map<Path, Path> headers = new HashMap<>();

  /** Learns from a command, if it precompiles a header. */
  public void add(CompileCommand command) {
    Path output = command.output();
    if (output != null && ENDINGS.stream().anyMatch(output.toString()::endsWith)) {
      headers.put(output.toAbsolutePath().normalize(), command.source());
    }
  }

  /** The header behind {@code -include-pch FILE}, or null. */
  @Nullable Path behind(Path file) {
    Path beside = Path.of(file.toString().replaceFirst("\\.[gp]ch$", ""));
    Path known = headers.get(file.toAbsolutePath().normalize());
    return !beside.equals(file) && Files.isRegularFile(beside) ? beside : known;
  }

  /** The header behind {@code -include NAME}, where a folder has only {@code NAME.gch}; or null. */
  @Nullable Path named(String name, List<Path> folders) {
    for (Path folder : folders) {
      if (Files.exists(folder.resolve(name))) {
        return null;
      }
      for (String ending : ENDINGS) {
        Path header = headers.get(folder.resolve(name + ending).toAbsolutePath().normalize());
        if (header != null) {
          return header;
        }
      }
    }
    return null;
  }
}
