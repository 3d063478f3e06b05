package org.philog.lsp.program;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.FileSnapshot;

/** The files that one check has looked for, each as it was then. */
final class Reading implements FileSnapshot.Contents {
  private final Workspace workspace;
  private final Map<Path, SourceFile> edited;
  private final Map<Path, Optional<SourceFile>> byIdentity = new ConcurrentHashMap<>();

  /** By the names that the engine's locations have. */
  private final Map<String, SourceFile> bySpelling = new ConcurrentHashMap<>();

  /** {@code edited} takes the place of the workspace's files, to try a change. */
  Reading(Workspace workspace, Map<Path, SourceFile> edited) {
    this.workspace = workspace;
    this.edited = edited;
  }

  @Override
  public byte @Nullable [] of(Path file) {
    return read(file, file.toString()).map(SourceFile::bytes).orElse(null);
  }

  Optional<SourceFile> read(Path file, String spelling) {
    Optional<SourceFile> found =
        byIdentity.computeIfAbsent(
            FileSnapshot.identity(file),
            path ->
                Optional.ofNullable(
                    edited.containsKey(path) ? edited.get(path) : workspace.file(path)));
    found.ifPresent(source -> bySpelling.put(spelling, source));
    return found;
  }

  @Nullable SourceFile spelt(String name) {
    return bySpelling.get(name);
  }

  @Nullable SourceFile at(Path identity) {
    return byIdentity.getOrDefault(identity, Optional.empty()).orElse(null);
  }

  List<SourceFile> files() {
    return byIdentity.values().stream()
        .flatMap(Optional::stream)
        .sorted(Comparator.comparing(SourceFile::path))
        .toList();
  }

  /** Whether none of them has changed, appeared or gone. */
  boolean isCurrent() {
    return byIdentity.entrySet().stream()
        .allMatch(
            file -> Objects.equals(file.getValue().orElse(null), workspace.file(file.getKey())));
  }
}
