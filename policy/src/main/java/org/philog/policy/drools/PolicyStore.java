package org.philog.policy.drools;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Finds the classes of a policy: on the class path, where the build puts the built-in ones; else in
 * the user's cache; else by compiling it. Only the last loads any of Drools.
 */
final class PolicyStore {
  private PolicyStore() {}

  /** The file that lists the model classes of a compiled policy, one a line. */
  static String index(String javaPackage) {
    return javaPackage.replace('.', '/') + "/models.txt";
  }

  static CompiledPolicy obtain(PolicySource source, Path cache) {
    String javaPackage = source.javaPackage();
    String index = index(javaPackage);
    if (PolicyStore.class.getClassLoader().getResource(index) != null) {
      return new CompiledPolicy(index, Map.of());
    }
    Path archive = cache.resolve(javaPackage.substring(javaPackage.lastIndexOf('.') + 1) + ".zip");
    Map<String, byte[]> files = read(archive);
    if (!files.containsKey(index)) {
      files = PolicyCompiler.compile(source);
      write(files, archive);
    }
    return new CompiledPolicy(index, files);
  }

  /** Empty if the archive is missing or damaged. */
  private static Map<String, byte[]> read(Path archive) {
    Map<String, byte[]> files = new HashMap<>();
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (var entries = zip.entries(); entries.hasMoreElements(); ) {
        ZipEntry entry = entries.nextElement();
        files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
      return files;
    } catch (IOException e) {
      return Map.of();
    }
  }

  private static void write(Map<String, byte[]> files, Path archive) {
    try {
      Path folder = Files.createDirectories(archive.resolveSibling(""));
      Path partial = Files.createTempFile(folder, "policy", ".partial");
      try {
        try (OutputStream out = Files.newOutputStream(partial);
            ZipOutputStream zip = new ZipOutputStream(out)) {
          for (Map.Entry<String, byte[]> file : files.entrySet()) {
            zip.putNextEntry(new ZipEntry(file.getKey()));
            zip.write(file.getValue());
          }
        }
        Files.move(partial, archive, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      // A cache that cannot be written only costs time: the next run compiles again.
    }
  }
}
