package org.philog.cli.cc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps what was slow to make from some words, for as long as the files that they name stay the
 * same.
 */
public final class Cache<T> {
  private static final int MOST = 16;

  /** Makes the thing to keep. */
  public interface Maker<T> {
    T make() throws IOException;
  }

  private final Map<List<String>, T> kept = new LinkedHashMap<>(MOST, 1, true);

  public synchronized T obtain(List<String> words, Maker<T> maker) throws IOException {
    List<String> key = new ArrayList<>(words);
    words.forEach(word -> key.add(stampOf(word)));
    T known = kept.get(key);
    if (known == null) {
      known = maker.make();
      kept.put(key, known);
      if (kept.size() > MOST) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    return known;
  }

  /** A text that changes when the file does. Empty if there is no such file. */
  static String stampOf(String file) {
    try {
      BasicFileAttributes now = Files.readAttributes(Path.of(file), BasicFileAttributes.class);
      return now.isRegularFile()
          ? now.fileKey() + " " + now.size() + " " + now.lastModifiedTime()
          : "";
    } catch (IOException missing) {
      return "";
    }
  }
}
