package org.philog.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Finds and runs the programs that give tests a second answer. */
public final class Tools {
  private static final int MOST_SECONDS = 300;

  private Tools() {}

  /** A program that CI installs, such as {@code opt-22}. Elsewhere its absence skips the test. */
  public static Path require(String name) {
    if (find(name).isEmpty() && "true".equals(System.getenv("CI"))) {
      throw new AssertionError(name + " is not on PATH, though CI should have installed it");
    }
    return optional(name);
  }

  /** A program that CI lacks too, such as {@code souffle}. Its absence skips the test. */
  public static Path optional(String name) {
    return find(name).orElseGet(() -> abort(name + " is not on PATH"));
  }

  private static Optional<Path> find(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** Runs a program with no input. Each word is taken as its text. */
  public static Outcome run(Object... command) {
    List<String> words = Arrays.stream(command).map(String::valueOf).toList();
    return run(new ProcessBuilder(words));
  }

  /** Runs a program whose folder or environment the caller has set. */
  public static Outcome run(ProcessBuilder command) {
    try {
      Path out = Files.createTempFile("philog-out", "");
      Path err = Files.createTempFile("philog-err", "");
      try {
        Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
        if (!process.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
          process.destroyForcibly();
          throw new AssertionError(command.command() + " did not end");
        }
        return new Outcome(process.exitValue(), text(out), text(err));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
