package org.philog.frontend.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Where philog keeps what it can make again. */
public final class UserCache {
  private UserCache() {}

  public static Path folder(String name) {
    String named = System.getenv("XDG_CACHE_HOME");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    Path root = named == null || !named.startsWith("/") ? Path.of(home, ".cache") : Path.of(named);
    return root.resolve("philog").resolve(name);
  }

  /** Puts a file in place whole. False if the cache cannot be written. */
  public static boolean keep(Path entry, byte[] bytes) {
    try {
      Path draft =
          Files.createTempFile(Files.createDirectories(entry.resolveSibling("")), null, null);
      try {
        Files.move(Files.write(draft, bytes), entry, StandardCopyOption.ATOMIC_MOVE);
        return true;
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException readOnly) {
      return false;
    }
  }
}
