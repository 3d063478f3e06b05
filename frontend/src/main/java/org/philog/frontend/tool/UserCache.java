package org.philog.frontend.tool;

import java.nio.file.Path;

/** Where philog keeps what it can make again. */
public final class UserCache {
  private UserCache() {}

  public static Path folder(String name) {
    String named = System.getenv("XDG_CACHE_HOME");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    Path root = named == null || !named.startsWith("/") ? Path.of(home, ".cache") : Path.of(named);
    return root.resolve("philog").resolve(name);
  }
}
