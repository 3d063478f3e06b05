package org.philog.engine.io;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.philog.engine.source.ProgramException;

/**
 * Internal. Files that are written beside their targets, and replace them only once all are
 * complete.
 */
public final class StagedFiles implements AutoCloseable {
  private final Map<Path, Path> drafts = new LinkedHashMap<>();

  /** Where to write what becomes {@code file}. A device or pipe is written directly. */
  public Path draftOf(Path file) throws IOException {
    File existing = file.toFile();
    if (existing.exists() && !existing.isFile()) {
      return file;
    }
    Path target = existing.exists() ? file.toRealPath() : file.toAbsolutePath().normalize();
    Path draft = drafts.get(target);
    if (draft == null) {
      draft =
          target.resolveSibling(
              ".philog-" + Long.toHexString(System.nanoTime()) + "-" + drafts.size());
      Files.createFile(draft);
      // Also when the process is interrupted.
      draft.toFile().deleteOnExit();
      drafts.put(target, draft);
      if (existing.exists()
          && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
    }
    return draft;
  }

  public void commit() {
    for (Iterator<Map.Entry<Path, Path>> rest = drafts.entrySet().iterator();
        rest.hasNext();
        rest.remove()) {
      Map.Entry<Path, Path> file = rest.next();
      try {
        Files.move(file.getValue(), file.getKey(), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw ProgramException.of(file.getKey().toString(), "write", e);
      }
    }
  }

  /** Deletes what was not committed. */
  @Override
  public void close() {
    for (Path draft : drafts.values()) {
      draft.toFile().delete();
    }
  }
}
