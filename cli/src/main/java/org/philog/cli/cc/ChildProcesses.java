package org.philog.cli.cc;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.driver.Processes;
import org.philog.frontend.tool.ScratchFolder;

/** Runs a build's programs as children of this JVM. */
public final class ChildProcesses implements Processes, AutoCloseable {
  private final ScratchFolder scratch = new ScratchFolder();

  @Override
  public int run(List<String> command, @Nullable Path messages) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    if (messages != null) {
      builder.redirectError(messages.toFile());
    }
    return scratch.run(builder);
  }

  @Override
  public Path directory() {
    return Path.of("").toAbsolutePath();
  }

  @Override
  public Path scratch() throws IOException {
    return scratch.path();
  }

  @Override
  public boolean errorsAreOnScreen() {
    return Boolean.getBoolean("philog.errorOnScreen");
  }

  @Override
  public void close() {
    scratch.close();
  }
}
