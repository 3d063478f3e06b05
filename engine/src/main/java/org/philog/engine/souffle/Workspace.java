package org.philog.engine.souffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.philog.engine.eval.Database;
import org.philog.engine.source.ProgramException;

/**
 * A temporary folder and the Soufflé that runs in it. Both go on closing, or when the JVM exits.
 */
final class Workspace implements AutoCloseable {
  private static final long POLL_MILLIS = 20;
  private static final int MOST_PRINTED = 1 << 24;

  /** How a process ended, and what it printed. */
  record Outcome(int status, String printed) {}

  private final Path folder;
  private final Thread cleanup = new Thread(this::destroy, "souffle-cleanup");
  private @Nullable Process running;
  private boolean destroyed;

  Workspace() {
    try {
      folder = Files.createTempDirectory("philog-souffle").toAbsolutePath();
    } catch (IOException e) {
      throw ProgramException.of(
          System.getProperty("java.io.tmpdir"), "make a folder for Soufflé", e);
    }
    Runtime.getRuntime().addShutdownHook(cleanup);
  }

  /** What the property {@code philog.souffle} or the variable {@code SOUFFLE} names. */
  static String executable() {
    String named =
        System.getProperty("philog.souffle", System.getenv().getOrDefault("SOUFFLE", "souffle"));
    return named.contains(File.separator) ? new File(named).getAbsolutePath() : named;
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  void write(String name, String text) {
    try {
      Files.writeString(file(name), text);
    } catch (IOException e) {
      throw ProgramException.of(file(name).toString(), "write", e);
    }
  }

  void requireWideNumbers(Database database) {
    String version = souffle(List.of("--version"), database).printed();
    if (!version.contains("Word size: 64")) {
      throw new ProgramException(
          executable(),
          (version.contains("Word size: 32")
                  ? "this Soufflé has 32-bit numbers"
                  : "this is not Soufflé 2.3 or later")
              + "; philog needs one built with -DSOUFFLE_DOMAIN_64BIT=ON");
    }
  }

  /** Runs Soufflé until it ends, or the database is cancelled or reaches a limit. */
  Outcome souffle(List<String> arguments, Database database) {
    Path log = file("printed.txt");
    Process process = start(arguments, log);
    try {
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        database.checkLimits();
        checkMemory(process, database.options().memoryBytes());
      }
      try (InputStream in = Files.newInputStream(log)) {
        return new Outcome(process.exitValue(), new String(in.readNBytes(MOST_PRINTED), UTF_8));
      }
    } catch (IOException e) {
      throw ProgramException.of(log.toString(), "read", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ProgramException(executable(), "interrupted");
    } finally {
      kill();
    }
  }

  private synchronized Process start(List<String> arguments, Path log) {
    if (destroyed) {
      throw new ProgramException(executable(), "interrupted");
    }
    List<String> command = new ArrayList<>(arguments);
    command.add(0, executable());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("TMPDIR", folder.toString());
    try {
      running = builder.start();
      return running;
    } catch (IOException e) {
      throw new ProgramException(
          executable(),
          "cannot start Soufflé; put a 64-bit souffle on PATH, or name one in SOUFFLE");
    }
  }

  /** Only Linux tells how much memory another process has. */
  private static void checkMemory(Process process, long limit) {
    if (limit > 0 && family(process).stream().mapToLong(Workspace::residentBytes).sum() > limit) {
      throw new ProgramException(
          executable(), "the memory limit of " + (limit >> 20) + " MB was reached");
    }
  }

  private static long residentBytes(ProcessHandle process) {
    try {
      Matcher size =
          Pattern.compile("VmRSS:\\s*(\\d+)")
              .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return size.find() ? Long.parseLong(size.group(1)) << 10 : 0;
    } catch (IOException e) {
      // It has just ended, or this is not Linux.
      return 0;
    }
  }

  private static List<ProcessHandle> family(Process process) {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  private synchronized void kill() {
    if (running != null && running.isAlive()) {
      family(running).forEach(ProcessHandle::destroyForcibly);
      running.onExit().join();
    }
  }

  private synchronized void destroy() {
    kill();
    if (destroyed) {
      return;
    }
    destroyed = true;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Collections.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw ProgramException.of(folder.toString(), "delete", e);
    }
  }

  @Override
  public void close() {
    destroy();
    try {
      Runtime.getRuntime().removeShutdownHook(cleanup);
    } catch (IllegalStateException e) {
      // The JVM is exiting, and the hook finds nothing left to do.
    }
  }
}
