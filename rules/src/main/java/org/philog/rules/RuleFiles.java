package org.philog.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Lists and reads the library's files. A new file takes one line in {@code library.txt}. */
public final class RuleFiles {
  private RuleFiles() {}

  /** The paths, in the order in which names are sought. */
  public static List<String> paths() {
    try {
      List<String> paths = new ArrayList<>();
      for (String line : new String(read("library.txt"), UTF_8).split("\n")) {
        if (!line.isBlank() && !line.startsWith("#")) {
          paths.add(line.strip());
        }
      }
      return paths;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] read(String path) throws IOException {
    // Unlike Class.getResourceAsStream, this does not first search every module of the JDK.
    try (InputStream in =
        RuleFiles.class.getModule().getResourceAsStream("org/philog/rules/" + path)) {
      if (in == null) {
        throw new FileNotFoundException(path + " is not in the rule library");
      }
      return in.readAllBytes();
    }
  }
}
