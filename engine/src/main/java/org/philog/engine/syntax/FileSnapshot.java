package org.philog.engine.syntax;

import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rule files as they were when each was first looked for, so that several compilations see one
 * version of them. Any threads may share it.
 */
public final class FileSnapshot {
  /** Null for a file that was not there. */
  private final Map<Path, byte @Nullable []> files = new LinkedHashMap<>();

  private final @Nullable Contents contents;

  /** Files as an editor has them, saved or not. */
  public interface Contents {
    /** Null if there is no such file. */
    byte @Nullable [] of(Path file);
  }

  public FileSnapshot() {
    this(null);
  }

  /** With null, it reads the files as they are saved. */
  public FileSnapshot(@Nullable Contents contents) {
    this.contents = contents;
  }

  /** The same path for every way to name one file, which need not exist. */
  public static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      Path absolute = file.toAbsolutePath().normalize();
      Path folder = absolute.getParent();
      return folder == null ? absolute : identity(folder).resolve(absolute.getFileName());
    }
  }

  /** The bytes of a file that must exist. */
  public synchronized byte[] read(Path file) {
    byte[] bytes = files.get(file);
    if (bytes == null) {
      // Listed even if it cannot be read, since it may be saved later.
      files.put(file, null);
      bytes = contents == null ? null : contents.of(file);
      bytes = bytes == null ? RuleReader.bytes(file) : bytes;
      files.put(file, bytes);
    }
    return bytes;
  }

  /** Whether a file that might be included is there. */
  synchronized boolean has(File candidate) {
    Path file;
    try {
      file = candidate.toPath();
    } catch (InvalidPathException e) {
      return false;
    }
    if (!files.containsKey(file)) {
      files.put(
          file,
          contents != null
              ? contents.of(file)
              : candidate.isFile() ? RuleReader.bytes(file) : null);
    }
    return files.get(file) != null;
  }

  /** Every file that was looked for, found or not. */
  public synchronized List<Path> paths() {
    return List.copyOf(files.keySet());
  }

  /** This, if no file has changed, appeared or gone; else a snapshot that will read them anew. */
  public synchronized FileSnapshot renewed() {
    FileSnapshot next = new FileSnapshot();
    boolean isSame = true;
    for (Map.Entry<Path, byte @Nullable []> file : files.entrySet()) {
      File now = file.getKey().toFile();
      if (now.exists() && !now.isFile()) {
        // A pipe can be read only once.
        next.files.put(file.getKey(), file.getValue());
      } else {
        isSame &=
            Arrays.equals(file.getValue(), now.canRead() ? RuleReader.bytes(file.getKey()) : null);
      }
    }
    return isSame ? this : next;
  }
}
