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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.philog.engine.source.ProgramException;

/**
 * Internal. Files that are written beside their targets, and replace them only once all are
 * complete.
 */
public final class StagedFiles implements AutoCloseable {
  private static final String PREFIX = ".philog-";
  private static final AtomicLong NUMBER = new AtomicLong();

  /** Deleted if the process is interrupted. {@code deleteOnExit} would never let a name go. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread() {
              @Override
              public void run() {
                for (Path draft : OPEN) {
                  draft.toFile().delete();
                }
              }
            });
  }

  private final Map<Path, Path> drafts = new LinkedHashMap<>();

  /** Deletes the drafts that a killed process left in a folder. */
  public static void deleteAbandoned(Path folder) {
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      if (file.getName().startsWith(PREFIX)
          && file.getName().substring(PREFIX.length()).matches("\\p{XDigit}+-\\d+")
          && !OPEN.contains(file.toPath().toAbsolutePath().normalize())) {
        file.delete();
      }
    }
  }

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
              PREFIX + Long.toHexString(System.nanoTime()) + "-" + NUMBER.incrementAndGet());
      Files.createFile(draft);
      OPEN.add(draft);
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
        OPEN.remove(file.getValue());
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
      OPEN.remove(draft);
    }
  }
}
