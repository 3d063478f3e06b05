package org.philog.spark;

import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The local disk under the scheme {@code watched}. It records what is opened, and opening {@code
 * fatal.ll} ends the task as a crash would. {@code flaky.ll} cannot be opened the first time, and
 * {@code down.ll} never.
 */
public final class WatchedFileSystem extends RawLocalFileSystem {
  static final List<String> OPENED = new CopyOnWriteArrayList<>();

  @Override
  public URI getUri() {
    return URI.create("watched:///");
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    OPENED.add(file.getName());
    if (file.getName().equals("fatal.ll")) {
      throw new Error("a crash that the test asked for");
    }
    if (file.getName().equals("down.ll")
        || (file.getName().equals("flaky.ll") && Collections.frequency(OPENED, "flaky.ll") == 1)) {
      throw new IOException("connection reset");
    }
    return super.open(file, bufferSize);
  }

  /** The inherited status looks up its permissions by a {@code file} URI, so this one has none. */
  @Override
  public FileStatus getFileStatus(Path file) throws IOException {
    FileStatus status = super.getFileStatus(file);
    return new FileStatus(status.getLen(), status.isDirectory(), 1, 1 << 20, 0, status.getPath());
  }
}
