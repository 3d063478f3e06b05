package org.philog.lsp.program;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.FileSnapshot;

/** Each file as it is now: as the editor has it, or else as it is saved. Safe for any threads. */
public final class Workspace {
  /** An open file. The client knows it by this very URI. */
  public record Document(String uri, int version, SourceFile file) {}

  private record Saved(long modified, long length, SourceFile file) {}

  private final Map<Path, Document> open = new ConcurrentHashMap<>();
  private final Map<Path, Saved> saved = new ConcurrentHashMap<>();

  /** The editor's folders as it spells them, by their real paths. */
  private final Map<Path, Path> folders = new ConcurrentHashMap<>();

  public void addFolder(Path folder) {
    folders.put(FileSnapshot.identity(folder), folder);
  }

  Set<Path> folders() {
    return folders.keySet();
  }

  public void put(Document document) {
    open.put(document.file.path(), document);
  }

  public void close(Path path) {
    open.remove(path);
  }

  public @Nullable Document document(Path path) {
    return open.get(path);
  }

  public Collection<Document> documents() {
    return open.values();
  }

  /** The same object while the file stays the same. Null if it is not there, or cannot be read. */
  public @Nullable SourceFile file(Path path) {
    Document document = open.get(path);
    if (document != null) {
      return document.file;
    }
    Saved now = saved.compute(path, Workspace::reread);
    return now == null ? null : now.file;
  }

  private static @Nullable Saved reread(Path path, @Nullable Saved known) {
    File file = path.toFile();
    long modified = file.lastModified();
    long length = file.length();
    if (!file.isFile()) {
      return null;
    } else if (known != null && known.modified == modified && known.length == length) {
      return known;
    }
    try {
      return new Saved(modified, length, SourceFile.saved(path, Files.readAllBytes(path)));
    } catch (IOException e) {
      return null;
    }
  }

  /** How the client would name a file. */
  public String uri(Path path) {
    Document document = open.get(path);
    if (document != null) {
      return document.uri;
    }
    return folders.entrySet().stream()
        .filter(folder -> path.startsWith(folder.getKey()))
        .map(folder -> folder.getValue().resolve(folder.getKey().relativize(path)))
        .findFirst()
        .orElse(path)
        .toUri()
        .toString();
  }
}
