package org.philog.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.philog.ir.input.ModuleLoader;

/**
 * One module of a corpus.
 *
 * @param name the path as the user would write it, which rows and errors carry
 * @param uri where every machine finds it
 */
record ModuleFile(String name, URI uri, long bytes) implements Serializable {
  byte[] read(Configuration hadoop) throws IOException {
    if (bytes > ModuleLoader.MAX_BYTES) {
      throw new IOException("it is larger than the limit of " + ModuleLoader.MAX_BYTES + " bytes");
    }
    try (InputStream in = open(new Path(uri), hadoop)) {
      return in.readAllBytes();
    } catch (RuntimeException e) {
      // The clients of object stores throw their own unchecked exceptions.
      throw new IOException(e.toString(), e);
    }
  }

  /** Whether reading again cannot help: the file is missing, forbidden or too large. */
  boolean failsForGood(IOException failure) {
    return bytes > ModuleLoader.MAX_BYTES
        || failure instanceof FileNotFoundException
        || failure instanceof AccessDeniedException
        || failure instanceof AccessControlException;
  }

  private static InputStream open(Path path, Configuration hadoop) throws IOException {
    FileSystem files = path.getFileSystem(hadoop);
    // Hadoop's checksum layer cannot open a name with a colon, and compilers write no checksums.
    return (files instanceof LocalFileSystem local ? local.getRaw() : files).open(path);
  }
}
