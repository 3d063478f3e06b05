package org.philog.cli.batch;

import java.nio.file.Path;
import java.util.List;
import org.philog.frontend.Linker;
import org.philog.frontend.ModuleFile;

/** One module to work on: a file, or several that are linked. */
public record Input(String name, List<ModuleFile> files) {
  static Input of(ModuleFile file) {
    return new Input(file.name(), List.of(file));
  }

  static Input linked(List<ModuleFile> files) {
    return new Input(Linker.NAME, files);
  }

  public boolean isLinked() {
    return files.size() > 1;
  }

  /** The file, or a name for the linked program. */
  public Path path() {
    return isLinked() ? Path.of(name) : files.get(0).path();
  }
}
