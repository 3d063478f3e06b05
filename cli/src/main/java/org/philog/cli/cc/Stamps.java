package org.philog.cli.cc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers how some files stood, to tell whether what was made from them is stale. */
public final class Stamps {
  private final Map<Path, String> stamps = new ConcurrentHashMap<>();

  /** A name may also be that of no file, as long as it stays so. */
  public void add(Collection<Path> files) {
    for (Path file : files) {
      stamps.computeIfAbsent(file, Stamps::stampOf);
    }
  }

  boolean haveChanged() {
    return stamps.entrySet().stream()
        .anyMatch(stamp -> !stamp.getValue().equals(stampOf(stamp.getKey())));
  }

  private static String stampOf(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return now.isRegularFile()
          ? now.fileKey() + " " + now.size() + " " + now.lastModifiedTime()
          : "";
    } catch (IOException missing) {
      return "";
    }
  }
}
