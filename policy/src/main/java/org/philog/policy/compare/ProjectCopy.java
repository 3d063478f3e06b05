package org.philog.policy.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A copy of a project's folder, which knows what has been built in it since. */
final class ProjectCopy {
  /** Past either limit, the folder is most likely not the one that was meant. */
  private static final long MOST_BYTES = 4L << 30;

  private static final int MOST_FILES = 500_000;

  private final Path copy;
  private final Map<Path, Object> copied = new HashMap<>();
  private long bytes;

  /** Keeps dates, on which make depends, and leaves out {@code .git}. */
  ProjectCopy(Path project, Path copy) throws IOException {
    this.copy = copy;
    Files.walkFileTree(
        project,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (folder.endsWith(".git") || folder.equals(copy.getParent())) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(copy.resolve(project.relativize(folder)));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            bytes += attributes.size();
            if (bytes > MOST_BYTES || copied.size() >= MOST_FILES) {
              throw new IOException(
                  project
                      + " is too large to copy for each build: the limits are 4 GB and 500,000 files");
            }
            Path target = copy.resolve(project.relativize(file));
            if (!attributes.isOther()) {
              Files.copy(file, target, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
              copied.put(target, Files.getLastModifiedTime(target, NOFOLLOW_LINKS));
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** The files that are new or changed, in the order of their names. */
  List<Path> built() throws IOException {
    List<Path> built = new ArrayList<>();
    try (Stream<Path> files = Files.walk(copy)) {
      for (Path file :
          files.filter(one -> Files.isRegularFile(one, NOFOLLOW_LINKS)).sorted().toList()) {
        if (!Files.getLastModifiedTime(file).equals(copied.get(file))) {
          built.add(file);
        }
      }
    }
    return built;
  }

  /** Whether a file is an ELF executable or shared library, and not one of CMake's probes. */
  static boolean isLinked(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] header = in.readNBytes(18);
      // The type is two bytes at 16, in either order: 2 for an executable, 3 for a shared object.
      return header.length == 18
          && new String(header, 0, 4, ISO_8859_1).equals("\177ELF")
          && (header[16] | header[17]) >> 1 == 1
          && !file.toString().contains("/CMakeFiles/");
    }
  }
}
