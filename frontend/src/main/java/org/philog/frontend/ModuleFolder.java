package org.philog.frontend;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.FileKinds;
import org.philog.ir.IrException;

/** Finds the modules under a folder. A folder that cannot be listed counts as a bad module. */
public final class ModuleFolder extends SimpleFileVisitor<Path> {
  private final Path root;
  private final List<String> cflags;
  private final @Nullable Path output;
  private final List<ModuleFile> found = new ArrayList<>();

  private ModuleFolder(Path root, List<String> cflags, @Nullable Path output) {
    this.root = root;
    this.cflags = cflags;
    this.output = output != null && Files.isDirectory(output) ? output : null;
  }

  /** In the order of their paths, and without those in {@code output}, unless that is the root. */
  public static List<ModuleFile> modules(Path root, List<String> cflags, @Nullable Path output)
      throws IOException {
    ModuleFolder folder = new ModuleFolder(root, cflags, output);
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, folder);
    folder.found.sort(Comparator.comparing(ModuleFile::path));
    return folder.found;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
      throws IOException {
    boolean isOutput = output != null && !folder.equals(root) && Files.isSameFile(folder, output);
    return isOutput ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    if (FileKinds.isInput(file) && !FileKinds.isLeftover(file.toFile().getName())) {
      found.add(ModuleFile.of(file, cflags));
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException failure) {
    if (!(failure instanceof FileSystemLoopException)) {
      String cause = failure instanceof AccessDeniedException ? "permission denied" : "unreadable";
      IrException fault = new IrException(path.toString(), 0, 0, cause);
      found.add(ModuleFile.faulty(path.toString(), path, fault));
    }
    return FileVisitResult.CONTINUE;
  }
}
