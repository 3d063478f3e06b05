package org.philog.cli.batch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names each input's output: as its file without the extension, numbered where that repeats. */
public final class OutputNames {
  private OutputNames() {}

  /**
   * By the inputs' names. An input that is {@code folder/STEM.ll} keeps its stem, so no other's
   * output replaces it.
   */
  public static Map<String, String> of(List<Input> inputs, Path folder) throws IOException {
    Map<String, Input> owners = new HashMap<>();
    for (Input input : inputs) {
      String stem = stem(input);
      if (!owners.containsKey(stem) || isSameFile(input.path(), folder.resolve(stem + ".ll"))) {
        owners.put(stem, input);
      }
    }
    Set<String> taken = new HashSet<>(owners.keySet());
    Map<String, Integer> lastNumber = new HashMap<>();
    Map<String, String> stems = new HashMap<>();
    for (Map.Entry<String, Input> owner : owners.entrySet()) {
      stems.put(owner.getValue().name(), owner.getKey());
    }
    for (Input input : inputs) {
      if (!stems.containsKey(input.name())) {
        String stem = stem(input);
        int number = lastNumber.getOrDefault(stem, 1) + 1;
        while (!taken.add(stem + "-" + number)) {
          number++;
        }
        lastNumber.put(stem, number);
        stems.put(input.name(), stem + "-" + number);
      }
    }
    return stems;
  }

  private static boolean isSameFile(Path first, Path second) throws IOException {
    return Files.exists(first) && Files.exists(second) && Files.isSameFile(first, second);
  }

  private static String stem(Input input) {
    if (input.isPiped() && !input.isLinked()) {
      return "stdin";
    }
    String name = new File(input.path().toString()).getName();
    String stem = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return stem.isEmpty() || stem.equals(".") || stem.equals("..") ? name : stem;
  }
}
