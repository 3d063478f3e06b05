package org.philog.spark;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Translates between the paths that users write, Hadoop's, and Spark's patterns. */
final class Locations {
  private static final Pattern HAS_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
  private static final Pattern WILDCARD = Pattern.compile("[{}\\[\\]*?\\\\]");

  private Locations() {}

  /** A URI, or else a path on Hadoop's default file system, in which a colon means nothing. */
  static Path resolve(String written, Configuration hadoop) throws IOException {
    if (written.isEmpty()) {
      throw new CorpusException("''", "an empty path names no file");
    }
    try {
      Path path = hasScheme(written) ? new Path(written) : new Path(null, null, written);
      return path.getFileSystem(hadoop).makeQualified(path);
    } catch (RuntimeException e) {
      // So Hadoop reports a malformed URI, an unknown host and a connector that is not installed.
      throw new IOException(e.getMessage(), e);
    }
  }

  static boolean hasScheme(String written) {
    return HAS_SCHEME.matcher(written).lookingAt();
  }

  /** The pattern that matches just this path, since Spark's readers expand wildcards. */
  static String asPattern(Path path) {
    return WILDCARD.matcher(path.toString()).replaceAll("\\\\$0");
  }
}
