package org.philog.cli.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.command.ShellWords;
import org.philog.frontend.driver.Processes;
import org.philog.frontend.tool.ScratchFolder;

/**
 * The launcher of one command, as the {@link Server} sees it. The launcher starts every program
 * itself, so each has the build's environment, limits, streams and signals.
 *
 * <p>The two share a folder. For each step, the server writes shell commands to the file {@code
 * step} and a line to the pipe {@code steps}. The launcher follows them, and answers with an exit
 * status on the pipe {@code results}. If either ends, the other reads the end of a pipe.
 */
final class Client implements Processes, AutoCloseable {
  private final Path folder;
  private final Path directory;
  private final boolean hasScreen;
  private final RandomAccessFile steps;
  private final BufferedReader results;
  private final ByteArrayOutputStream messages = new ByteArrayOutputStream();
  private boolean isHandedOver;
  private boolean isLost;

  // Opening a pipe for reading waits for a writer, so this is one meanwhile.
  @SuppressWarnings("try")
  Client(Path folder, Path directory, boolean hasScreen) throws IOException {
    this.folder = folder;
    this.directory = directory;
    this.hasScreen = hasScreen;
    try (RandomAccessFile writer = new RandomAccessFile(folder.resolve("results").toFile(), "rw")) {
      results = Files.newBufferedReader(folder.resolve("results"));
    }
    steps = new RandomAccessFile(folder.resolve("steps").toFile(), "rw");
  }

  /** What is written here reaches the build's standard error before the next step. */
  ByteArrayOutputStream messages() {
    return messages;
  }

  @Override
  public int run(List<String> command, @Nullable Path said) throws IOException {
    String redirection = said == null ? "" : " 2>" + ShellWords.quote(said.toString());
    send("step " + ShellWords.join(command) + redirection);
    String status = results.readLine();
    if (status == null) {
      isLost = true;
      throw new IOException("the command was stopped");
    }
    return Integer.parseInt(status);
  }

  @Override
  public int become(List<String> command) {
    isHandedOver = true;
    return 0;
  }

  /** Lets the launcher exit with this status, or become the compiler if it was handed the work. */
  void finish(int status) throws IOException {
    send("outcome=" + (isHandedOver ? "compiler" : Integer.toString(status)));
  }

  private void send(String line) throws IOException {
    ByteArrayOutputStream script = new ByteArrayOutputStream();
    if (messages.size() > 0) {
      // A diagnostic quotes the source, in whatever encoding that has.
      String bytes = messages.toString(ISO_8859_1).replace("\0", "");
      script.writeBytes(("printf %s " + ShellWords.quote(bytes) + " >&2\n").getBytes(ISO_8859_1));
      messages.reset();
    }
    script.writeBytes((line + "\n").getBytes(UTF_8));
    // The shell may not have read the last step to its end, so that file must stay as it is.
    Files.deleteIfExists(folder.resolve("step"));
    Files.write(folder.resolve("step"), script.toByteArray());
    steps.write('\n');
  }

  @Override
  public Path directory() {
    return directory;
  }

  @Override
  public Path scratch() {
    return folder;
  }

  @Override
  public boolean errorsAreOnScreen() {
    return hasScreen;
  }

  @Override
  public void close() throws IOException {
    // The last line stays in the pipe, since the launcher has that open.
    steps.close();
    results.close();
    if (isLost) {
      // A launcher that was killed outright could not do this.
      ScratchFolder.remove(folder);
    }
  }
}
