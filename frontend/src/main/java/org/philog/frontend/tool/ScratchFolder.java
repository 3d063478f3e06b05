package org.philog.frontend.tool;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder, and the program that is at work in it. Closing it, or a signal that ends the
 * JVM, stops the program and removes the folder.
 */
public final class ScratchFolder implements AutoCloseable {
  private final Thread onSignal = new Thread(this::clear);
  private @Nullable Path folder;
  private @Nullable Process running;
  private boolean isCleared;

  public ScratchFolder() {
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** It is made on first use, under {@code TMPDIR} if that is set. */
  public synchronized Path path() throws IOException {
    if (folder == null) {
      String named = System.getenv().getOrDefault("TMPDIR", "");
      Path parent = Path.of(named.isEmpty() ? System.getProperty("java.io.tmpdir") : named);
      folder = Files.createTempDirectory(parent.toAbsolutePath(), "philog");
    }
    return folder;
  }

  /** Runs a program to its end, and gives its exit status. */
  public int run(ProcessBuilder builder) throws IOException {
    try {
      return start(builder).waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  /** Starts a program, for the caller to wait for. */
  public synchronized Process start(ProcessBuilder builder) throws IOException {
    if (isCleared) {
      throw new InterruptedIOException("interrupted");
    }
    running = builder.start();
    return running;
  }

  /** Ends a program and all that it started. */
  public static void stop(Process process) {
    List<ProcessHandle> started = process.descendants().toList();
    process.destroy();
    started.forEach(ProcessHandle::destroy);
  }

  private synchronized void clear() {
    isCleared = true;
    if (running != null && running.isAlive()) {
      stop(running);
    }
    if (folder != null) {
      remove(folder);
    }
  }

  /** Removes as much of a tree as it can. Links are not followed. */
  public static void remove(Path tree) {
    File[] entries = Files.isSymbolicLink(tree) ? null : tree.toFile().listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      remove(entry.toPath());
    }
    tree.toFile().delete();
  }

  @Override
  public void close() {
    clear();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException ending) {
      // The hook runs too, and finds nothing to do.
    }
  }
}
