package org.philog.engine.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.philog.engine.source.ProgramException;

/**
 * Internal. Files that are written beside their targets, and replace them only once all are
 * complete. Every file that philog writes for its user goes through here, databases aside.
 */
public final class StagedFiles implements AutoCloseable {
  /** As many as Linux follows. */
  private static final int MOST_LINKS = 40;

  private final Map<Path, Draft> drafts = new LinkedHashMap<>();

  /**
   * Where to write what becomes {@code file}; the caller closes it. A device, a pipe or an open
   * descriptor such as {@code /dev/stdout} is written directly.
   */
  public OutputStream open(Path file) throws IOException {
    Path target = followed(file);
    if (isDescriptor(target) && (target.endsWith("1") || target.endsWith("2"))) {
      // Opened anew, it would not share its place in the file with the shell's.
      return keptOpen(
          new FileOutputStream(target.endsWith("1") ? FileDescriptor.out : FileDescriptor.err));
    } else if (isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
      return Files.newOutputStream(target, StandardOpenOption.APPEND);
    }
    Draft draft = Draft.of(target);
    Draft earlier = drafts.put(target, draft);
    if (earlier != null) {
      earlier.discard();
    }
    return keptOpen(draft.stream());
  }

  public void commit() {
    for (Iterator<Map.Entry<Path, Draft>> rest = drafts.entrySet().iterator();
        rest.hasNext();
        rest.remove()) {
      Map.Entry<Path, Draft> file = rest.next();
      try {
        file.getValue().commit();
      } catch (IOException e) {
        throw ProgramException.of(file.getKey().toString(), "write", e);
      }
    }
  }

  /** Deletes what was not committed. */
  @Override
  public void close() {
    for (Draft draft : drafts.values()) {
      draft.discard();
    }
  }

  /** Where a path's links lead, whether a file is there or not, short of an open descriptor. */
  private static Path followed(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    for (int links = 0; links < MOST_LINKS; links++) {
      Path folder = path.getParent();
      path = folder == null ? path : folder.toRealPath().resolve(path.getFileName());
      if (isDescriptor(path) || !Files.isSymbolicLink(path)) {
        return path;
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    throw new FileSystemException(file.toString(), null, "too many levels of symbolic links");
  }

  private static boolean isDescriptor(Path path) {
    return path.startsWith("/dev/fd")
        || (path.startsWith("/proc") && path.resolveSibling("").endsWith("fd"));
  }

  private static OutputStream keptOpen(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        stream.write(bytes, from, length);
      }

      @Override
      public void close() {}
    };
  }
}
