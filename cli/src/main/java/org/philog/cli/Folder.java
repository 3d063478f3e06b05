package org.philog.cli;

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
import org.philog.ir.IrException;
import org.philog.ir.input.ModuleFile;
import org.philog.ir.input.ModuleLoader;

/** Finds the modules under a folder. A folder that cannot be listed counts as a bad module. */
final class Folder extends SimpleFileVisitor<Path> {
  private final Path root;
  private final List<String> cflags;
  private final @Nullable Path output;
  private final List<ModuleFile> found = new ArrayList<>();

  private Folder(Path root, List<String> cflags, @Nullable Path output) {
    this.root = root;
    this.cflags = cflags;
    this.output = output != null && Files.isDirectory(output) ? output : null;
  }

  /** In the order of their paths, and without those in {@code output}, unless that is the root. */
  static List<ModuleFile> modules(Path root, List<String> cflags, @Nullable Path output)
      throws IOException {
    Folder folder = new Folder(root, cflags, output);
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, folder);
    if (folder.found.isEmpty()) {
      Path database = root.resolve("compile_commands.json");
      String hint = Files.exists(database) ? "; did you mean " + database + "?" : "";
      throw new BadInputException(root, "holds no .ll, .bc, C or C++ file" + hint);
    }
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
    if (ModuleLoader.isInput(file)) {
      found.add(ModuleFile.of(file, cflags));
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException failure) {
    if (!(failure instanceof FileSystemLoopException)) {
      String cause = failure instanceof AccessDeniedException ? "permission denied" : "unreadable";
      IrException fault = new IrException(path.toString(), 0, 0, cause);
      found.add(new ModuleFile(path.toString(), path, cflags, fault));
    }
    return FileVisitResult.CONTINUE;
  }
}
