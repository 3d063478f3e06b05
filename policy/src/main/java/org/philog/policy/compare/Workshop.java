package org.philog.policy.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.ScratchFolder;

/**
 * A temporary folder in which programs are built and run. Each is built and run at the same path,
 * {@link #work}, and shelved in between. A path ends up in a program and on its stack, where it
 * changes times and counts.
 */
public final class Workshop implements AutoCloseable {
  private static final int LINES_SHOWN = 20;

  /** A built program: where it is shelved, and a hash of its code. */
  record Program(Path shelf, String code) {}

  private final ScratchFolder scratch = new ScratchFolder();
  private int shelves;

  Path file(String name) throws IOException {
    return scratch.path().toRealPath().resolve(name);
  }

  Path work() throws IOException {
    return file("work");
  }

  /** Takes away what was built in the work folder. */
  Program shelve(String code) throws IOException {
    return new Program(Files.move(work(), file("shelf" + shelves++)), code);
  }

  /** Runs a command with a program in place. Gives the exit status, or null past the limit. */
  @Nullable Ended run(Program program, ProcessBuilder command, Duration limit) throws IOException {
    Files.move(program.shelf(), work());
    try {
      return run(command, limit);
    } finally {
      Files.move(work(), program.shelf());
    }
  }

  /** A command's exit status and the time that it took. */
  record Ended(int status, double seconds) {}

  /** Runs a command on empty input. Its streams go to the files {@code out} and {@code err}. */
  @Nullable Ended run(ProcessBuilder command, Duration limit) throws IOException {
    command.redirectOutput(file("out").toFile()).redirectError(file("err").toFile());
    long start = System.nanoTime();
    Process process = scratch.start(command);
    try {
      process.getOutputStream().close();
      return process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS)
          ? new Ended(process.exitValue(), (System.nanoTime() - start) / 1e9)
          : null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }

  /** The lines of {@code out} or {@code err}. */
  List<String> said(String stream) throws IOException {
    return new String(Files.readAllBytes(file(stream)), UTF_8).lines().toList();
  }

  /** The error for the last command, with the end of what that said. */
  IOException failure(String what) throws IOException {
    List<String> lines = said(Files.size(file("err")) > 0 ? "err" : "out");
    List<String> last = lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size());
    return new IOException(what + (last.isEmpty() ? "" : ":\n" + String.join("\n", last)));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
