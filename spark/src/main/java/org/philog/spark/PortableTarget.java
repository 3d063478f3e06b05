package org.philog.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.targets.Target;
import org.philog.analysis.targets.Targets;
import org.philog.engine.source.ProgramException;

/**
 * A target in a form that reaches the executors.
 *
 * @param text what its file holds; null for a built-in target
 */
record PortableTarget(String name, @Nullable String text) implements Serializable {
  static PortableTarget of(String nameOrFile) {
    // This reports a missing or bad file in the command line's words.
    Targets.find(nameOrFile);
    try {
      boolean isBuiltIn = Targets.BUILT_IN.contains(nameOrFile);
      return new PortableTarget(
          nameOrFile, isBuiltIn ? null : Files.readString(Path.of(nameOrFile)));
    } catch (IOException e) {
      throw ProgramException.of(nameOrFile, "read", e);
    }
  }

  Target load() {
    return text == null ? Targets.builtIn(name) : Targets.parse(name, text);
  }
}
