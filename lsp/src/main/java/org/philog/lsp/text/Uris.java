package org.philog.lsp.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import org.philog.engine.syntax.FileSnapshot;

/**
 * Finds the file that a client means. Clients differ in what they escape, so no URI is compared.
 */
public final class Uris {
  private Uris() {}

  /** A buffer that is no file gets a path in the working directory, from where it can include. */
  public static Path path(String uri) {
    if (uri.startsWith("file:")) {
      try {
        String path =
            uri.replaceFirst("^file:(//[^/]*)?", "")
                .replace("+", "%2B")
                .replaceAll("%(?![0-9A-Fa-f]{2})", "%25");
        return Path.of(URLDecoder.decode(path, UTF_8));
      } catch (IllegalArgumentException noPath) {
        // It is then a buffer like any other.
      }
    }
    return Path.of(URLEncoder.encode(uri, UTF_8)).toAbsolutePath();
  }

  /** As {@link #path}, with links followed, so that one file has one path. */
  public static Path identity(String uri) {
    return FileSnapshot.identity(path(uri));
  }
}
