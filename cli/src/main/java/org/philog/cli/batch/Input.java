package org.philog.cli.batch;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.Linker;
import org.philog.frontend.ModuleFile;

/**
 * One module to work on: a file, or several that are linked.
 *
 * @param main the file to link, with those that it needs; null to link them all
 */
public record Input(String name, List<ModuleFile> files, @Nullable ModuleFile main) {
  static Input of(ModuleFile file) {
    return new Input(file.name(), List.of(file), null);
  }

  static Input linked(List<ModuleFile> files, @Nullable ModuleFile main) {
    return new Input(Linker.NAME, files, main);
  }

  public boolean isLinked() {
    return files.size() > 1;
  }

  /** Whether any of it came on standard input. */
  public boolean isPiped() {
    return files.stream().anyMatch(file -> file.content() != null);
  }

  /** The file, or a name for the linked program. */
  public Path path() {
    return isLinked() ? Path.of(name) : files.get(0).path();
  }
}
