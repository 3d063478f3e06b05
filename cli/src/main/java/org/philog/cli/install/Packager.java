package org.philog.cli.install;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.philog.cli.Main;

/**
 * Lays out its own class path as a {@code lib} folder. philog's modules become one uncompressed
 * {@code philog.jar}, whose manifest names the libraries, so the JVM opens none that a run does not
 * use.
 */
public final class Packager {
  /** Libraries that most runs load. They come first, with class files that can be archived. */
  private static final List<String> EARLY = List.of("asm-", "picocli-");

  private static final String OWN_JAR = "philog.jar";

  private Packager() {}

  /** The arguments are the folder to fill and philog's version. */
  public static void main(String[] arguments) throws IOException {
    Path lib = Files.createDirectories(Path.of(arguments[0]));
    Map<String, byte[]> own = new LinkedHashMap<>();
    List<String> libraries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      Path source = Path.of(entry);
      String name = String.valueOf(source.getFileName());
      if (Files.isDirectory(source) || name.startsWith("philog-")) {
        own.putAll(read(source));
      } else if (EARLY.stream().anyMatch(name::startsWith)) {
        Map<String, byte[]> files = read(source);
        files.replaceAll(
            (path, bytes) -> path.endsWith(".class") ? ClassFileUpgrade.raised(bytes) : bytes);
        write(lib.resolve(name), files);
        libraries.add(0, name);
      } else {
        Files.copy(source, lib.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        libraries.add(name);
      }
    }
    try (Stream<Path> present = Files.list(lib)) {
      for (Path file : present.toList()) {
        String name = file.toFile().getName();
        if (name.endsWith(".jar") && !name.equals(OWN_JAR) && !libraries.contains(name)) {
          Files.delete(file);
        }
      }
    }
    Map<String, byte[]> jar = new LinkedHashMap<>();
    jar.put(JarFile.MANIFEST_NAME, manifest(arguments[1], libraries));
    own.forEach(jar::putIfAbsent);
    write(lib.resolve(OWN_JAR), jar);
  }

  private static byte[] manifest(String version, List<String> libraries) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    attributes.put(Attributes.Name.IMPLEMENTATION_VERSION, version);
    attributes.put(Attributes.Name.CLASS_PATH, String.join(" ", libraries));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    manifest.write(bytes);
    return bytes.toByteArray();
  }

  /** The files of a folder or a jar, by their paths inside it. */
  private static Map<String, byte[]> read(Path source) throws IOException {
    if (!Files.isDirectory(source)) {
      try (FileSystem jar = FileSystems.newFileSystem(source)) {
        return read(jar.getPath("/"));
      }
    }
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (Stream<Path> paths = Files.walk(source)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        String name = source.relativize(file).toString().replace(File.separatorChar, '/');
        files.put(name, Files.readAllBytes(file));
      }
    }
    return files;
  }

  /** Renames the new jar into place, so that a philog that is running keeps the old one. */
  private static void write(Path jar, Map<String, byte[]> files) throws IOException {
    Path partial = jar.resolveSibling(jar.getFileName() + ".partial");
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(file.getValue());
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(file.getValue().length);
        entry.setCrc(checksum.getValue());
        out.putNextEntry(entry);
        out.write(file.getValue());
      }
    }
    Files.move(partial, jar, StandardCopyOption.ATOMIC_MOVE);
  }
}
