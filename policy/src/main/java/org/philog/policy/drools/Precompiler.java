package org.philog.policy.drools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** Internal. The build runs this to compile the built-in policies into a folder of classes. */
public final class Precompiler {
  private Precompiler() {}

  public static void main(String[] arguments) throws IOException {
    Path classes = Path.of(arguments[0]);
    removeEarlier(classes.resolve(PolicySource.COMPILED.replace('.', '/')));
    for (String name : PolicySource.BUILT_IN) {
      for (Map.Entry<String, byte[]> file :
          PolicyCompiler.compile(PolicySource.find(name)).entrySet()) {
        Path path = classes.resolve(file.getKey());
        Files.createDirectories(path.resolveSibling(""));
        Files.write(path, file.getValue());
      }
    }
  }

  private static void removeEarlier(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
