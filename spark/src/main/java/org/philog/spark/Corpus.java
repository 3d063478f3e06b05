package org.philog.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.philog.engine.source.ProgramException;
import org.philog.frontend.ModuleFolder;
import org.philog.frontend.tool.FileKinds;

/** Finds the modules that files and folders stand for, and names them as the command line does. */
final class Corpus {
  private Corpus() {}

  static List<ModuleFile> list(List<String> inputs, Configuration hadoop) {
    Map<String, ModuleFile> modules = new LinkedHashMap<>();
    for (String input : inputs) {
      try {
        modulesOf(input, hadoop).forEach(module -> modules.putIfAbsent(place(module), module));
      } catch (FileNotFoundException e) {
        throw new CorpusException(input, "no such file");
      } catch (IOException e) {
        throw new CorpusException(input, "cannot list: " + ProgramException.reason(e));
      }
    }
    return List.copyOf(modules.values());
  }

  /** The same for each spelling of a path, so that a file named twice is taken once. */
  private static String place(ModuleFile module) {
    return new Path(module.uri()).toString();
  }

  private static List<ModuleFile> modulesOf(String input, Configuration hadoop) throws IOException {
    Path path = Locations.resolve(input, hadoop);
    FileSystem files = path.getFileSystem(hadoop);
    FileStatus status = files.getFileStatus(path);
    String name = Locations.hasScheme(input) ? input : input.replaceAll("/{2,}", "/");
    if (!status.isDirectory()) {
      if (!isModule(name)) {
        throw new CorpusException(input, "a Spark job reads only .ll and .bc files");
      }
      return List.of(new ModuleFile(name, path.toUri(), status.getLen()));
    }
    String prefix = name.endsWith("/") ? name : name + "/";
    List<ModuleFile> found =
        files instanceof LocalFileSystem local
            ? underLocalFolder(local.pathToFile(path).toPath(), prefix)
            : underFolder(files, status.getPath(), prefix);
    if (found.isEmpty()) {
      throw new CorpusException(input, "holds no .ll or .bc file");
    }
    return found;
  }

  /** One recursive listing, which an object store answers without a request for each folder. */
  private static List<ModuleFile> underFolder(FileSystem files, Path folder, String prefix)
      throws IOException {
    List<ModuleFile> found = new ArrayList<>();
    RemoteIterator<LocatedFileStatus> listing = files.listFiles(folder, true);
    while (listing.hasNext()) {
      FileStatus file = listing.next();
      if (isModule(file.getPath().getName()) && !FileKinds.isLeftover(file.getPath().getName())) {
        String below = file.getPath().toUri().getPath();
        below = below.substring(folder.toUri().getPath().length()).replaceFirst("^/", "");
        found.add(new ModuleFile(prefix + below, file.getPath().toUri(), file.getLen()));
      }
    }
    return found;
  }

  /** Hadoop's local listing would follow a circle of links without end. */
  private static List<ModuleFile> underLocalFolder(java.nio.file.Path folder, String prefix)
      throws IOException {
    java.nio.file.Path root = folder.toAbsolutePath();
    List<ModuleFile> found = new ArrayList<>();
    for (var file : ModuleFolder.modules(root, List.of(), null)) {
      String name = prefix + root.relativize(file.path());
      if (file.fault() != null) {
        throw new CorpusException(name, "cannot list: " + file.fault().reason());
      }
      if (isModule(name)) {
        found.add(new ModuleFile(name, file.path().toUri(), file.path().toFile().length()));
      }
    }
    return found;
  }

  private static boolean isModule(String name) {
    return name.endsWith(".ll") || name.endsWith(".bc");
  }
}
