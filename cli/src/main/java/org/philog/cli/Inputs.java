package org.philog.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.philog.ir.input.ModuleLoader;

/**
 * The modules that a command line names.
 *
 * @param isSeveral whether it names a folder or more than one file, which changes the output's form
 */
record Inputs(List<Path> files, boolean isSeveral) {
  /** Replaces each folder by the modules under it, in the order of their paths. */
  static Inputs of(List<Path> operands) throws IOException {
    Set<Path> files = new LinkedHashSet<>();
    boolean isSeveral = operands.size() > 1;
    for (Path operand : operands) {
      if (Files.isDirectory(operand)) {
        files.addAll(Folder.modules(operand));
        isSeveral = true;
      } else {
        files.add(operand);
      }
    }
    return new Inputs(List.copyOf(files), isSeveral);
  }

  /** For each file, its name without the extension; with a number after it where that repeats. */
  Map<Path, String> distinctStems() {
    Set<String> taken = new HashSet<>();
    for (Path file : files) {
      taken.add(stem(file));
    }
    Map<String, Integer> lastNumber = new HashMap<>();
    Map<Path, String> stems = new LinkedHashMap<>();
    for (Path file : files) {
      String stem = stem(file);
      int number = lastNumber.getOrDefault(stem, 0) + 1;
      while (number > 1 && !taken.add(stem + "-" + number)) {
        number++;
      }
      lastNumber.put(stem, number);
      stems.put(file, number == 1 ? stem : stem + "-" + number);
    }
    return stems;
  }

  private static String stem(Path file) {
    String name = String.valueOf(file.getFileName());
    String stem = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return stem.isEmpty() || stem.equals(".") || stem.equals("..") ? name : stem;
  }

  /** Apart, so that a run on one file loads no streams. */
  private static final class Folder {
    static List<Path> modules(Path folder) throws IOException {
      List<Path> found = new ArrayList<>();
      // With the dot, a folder that is itself a symbolic link is entered.
      try (Stream<Path> paths = Files.walk(folder.resolve("."))) {
        paths
            .filter(path -> ModuleLoader.isInput(path) && !Files.isDirectory(path))
            .sorted()
            .forEach(path -> found.add(folder.resolve(folder.resolve(".").relativize(path))));
      }
      if (found.isEmpty()) {
        throw new BadInputException(folder, "holds no .ll, .bc, C or C++ file");
      }
      return found;
    }
  }
}
