package org.philog.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process that a test started. Closing it kills it and all that it started. */
final class Child implements AutoCloseable {
  /** Only a hang takes this long. */
  private static final int PATIENCE_SECONDS = 300;

  private final Process process;
  private final Path out;
  private final Path err;
  private final Thread atExit = new Thread(this::kill);

  /** The process runs in {@code folder}, where its output is kept too. */
  Child(ProcessBuilder command, Path folder) throws IOException {
    out = Files.createTempFile(folder, "out", ".log");
    err = Files.createTempFile(folder, "err", ".log");
    command.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    process = command.start();
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  String out() {
    return text(out);
  }

  String err() {
    return text(err);
  }

  int status() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as(this::err).isTrue();
    return process.exitValue();
  }

  Stream<ProcessHandle> descendants() {
    return process.descendants();
  }

  MatchResult awaitLog(String regex) throws InterruptedException {
    Pattern pattern = Pattern.compile(regex);
    return await(() -> pattern.matcher(err()).results().findFirst());
  }

  /** Waits for something that must happen while this process lives. */
  <T> T await(Supplier<Optional<T>> event) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    Optional<T> found = event.get();
    while (found.isEmpty()) {
      assertThat(process.isAlive() && System.nanoTime() < deadline).as(this::err).isTrue();
      Thread.sleep(100);
      found = event.get();
    }
    return found.get();
  }

  /** As when the machine loses power: no process has the chance to tidy up. */
  void kill() {
    List<ProcessHandle> started = process.descendants().toList();
    process.destroyForcibly();
    started.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(atExit);
  }

  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
