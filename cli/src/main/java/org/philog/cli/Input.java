package org.philog.cli;

import java.nio.file.Path;
import java.util.List;
import org.philog.ir.input.Linker;
import org.philog.ir.input.ModuleFile;

/** One module to work on: a file, or several that are linked. */
record Input(String name, List<ModuleFile> files) {
  static Input of(ModuleFile file) {
    return new Input(file.name(), List.of(file));
  }

  static Input linked(List<ModuleFile> files) {
    return new Input(Linker.NAME, files);
  }

  boolean isLinked() {
    return files.size() > 1;
  }

  /** The file, or a name for the linked program. */
  Path path() {
    return isLinked() ? Path.of(name) : files.get(0).path();
  }
}
