package org.philog.frontend.driver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs programs on behalf of a build, with its folder, environment and standard streams. */
public interface Processes {
  /**
   * Gives the exit status, which is 128 and the number of a signal if that ended the program.
   *
   * @param messages takes standard error; null leaves that to the build
   */
  int run(List<String> command, @Nullable Path messages) throws IOException;

  /** Hands the whole command over. Nothing else may be run after it. */
  default int become(List<String> command) throws IOException {
    return run(command, null);
  }

  /** The build's working directory, which need not be that of this JVM. */
  Path directory();

  /** A folder for this command alone, which goes away however the command ends. */
  Path scratch() throws IOException;

  boolean errorsAreOnScreen();
}
