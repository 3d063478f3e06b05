package org.philog.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Lists and reads the library's files. A new file takes one line in {@code library.txt}. */
public final class RuleFiles {
  /**
   * Null unless this class is in a plain jar. The class loader's way to a resource, through the
   * manifest and a URL, adds 4% to the instructions of a small query.
   */
  private static final @Nullable ZipFile JAR = jar();

  private RuleFiles() {}

  private static @Nullable ZipFile jar() {
    CodeSource source = RuleFiles.class.getProtectionDomain().getCodeSource();
    URL place = source == null ? null : source.getLocation();
    try {
      return place != null && place.getProtocol().equals("file")
          ? new ZipFile(place.getPath())
          : null;
    } catch (IOException notAJar) {
      return null;
    }
  }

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
    String name = "org/philog/rules/" + path;
    ZipEntry entry = JAR == null ? null : JAR.getEntry(name);
    try (InputStream in =
        JAR != null && entry != null
            ? JAR.getInputStream(entry)
            : RuleFiles.class.getModule().getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException(path + " is not in the rule library");
      }
      return in.readAllBytes();
    }
  }
}
