package org.philog.frontend.tool;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Tells what a file holds by its name. */
public final class FileKinds {
  private static final List<String> SOURCE_ENDINGS =
      List.of(".c", ".i", ".cc", ".cpp", ".cxx", ".c++", ".C", ".ii");

  private FileKinds() {}

  /** Whether the name ends as that of text IR, bitcode or source. */
  public static boolean isInput(Path file) {
    return file.toString().endsWith(".ll") || file.toString().endsWith(".bc") || isSource(file);
  }

  /** Whether the name ends as that of a C or C++ file. */
  public static boolean isSource(Path file) {
    String name = file.toString();
    return SOURCE_ENDINGS.contains(name.substring(Math.max(0, name.lastIndexOf('.'))));
  }

  /**
   * Whether a file is macOS's {@code ._NAME} or Emacs's {@code .#NAME}, which only look like NAME.
   */
  public static boolean isLeftover(String name) {
    return name.startsWith("._") || name.startsWith(".#");
  }

  public static boolean isDatabase(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }
}
