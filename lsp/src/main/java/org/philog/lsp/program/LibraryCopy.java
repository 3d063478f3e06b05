package org.philog.lsp.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.rules.RuleFiles;

/** The library's files, written out of the jar so that an editor can open them. */
final class LibraryCopy {
  /** Lists a library's files, and stands at its top. */
  static final String LIST = "library.txt";

  private LibraryCopy() {}

  /** Makes a read-only copy under {@code cache}, one for each version, and gives its folder. */
  static Path in(Path cache) {
    try {
      Map<String, byte[]> files = new LinkedHashMap<>();
      CRC32 version = new CRC32();
      for (String name : Stream.concat(RuleFiles.paths().stream(), Stream.of(LIST)).toList()) {
        files.put(name, RuleFiles.read(name));
        version.update(files.get(name));
      }
      try {
        return write(files, cache.resolve(Long.toHexString(version.getValue())));
      } catch (IOException cacheIsReadOnly) {
        return write(files, Files.createTempDirectory("philog-library"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path write(Map<String, byte[]> files, Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      if (!Files.isRegularFile(path) || !Arrays.equals(Files.readAllBytes(path), file.getValue())) {
        // Another server may be reading it, so it is renamed into place.
        Path draft =
            Files.createTempFile(Files.createDirectories(path.resolveSibling("")), "", ".part");
        Files.write(draft, file.getValue()).toFile().setReadOnly();
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    return FileSnapshot.identity(folder);
  }

  /** The files that a list names. */
  static List<String> names(SourceFile list) {
    return list.text()
        .content()
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  /** The list of the library that a file belongs to: the copy's, or that of philog's own source. */
  static @Nullable Path listOf(Path file, Workspace workspace) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      SourceFile list = workspace.file(folder.resolve(LIST));
      List<String> names = list == null ? List.of() : names(list);
      if (names.contains(folder.relativize(file).toString())
          && names.contains(RuleFiles.paths().get(0))) {
        return folder.resolve(LIST);
      }
    }
    return null;
  }
}
