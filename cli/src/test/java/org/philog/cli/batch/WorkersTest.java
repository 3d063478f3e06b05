package org.philog.cli.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.frontend.ModuleFile;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int run(Batch.Job job) throws IOException {
    List<Input> inputs =
        Stream.of("a.ll", "b.ll", "c.ll")
            .map(name -> Input.of(ModuleFile.of(Path.of(name), List.of())))
            .toList();
    Console console =
        new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err);
    return Batch.run(inputs, 3, console, job);
  }

  @Test
  void modulesThatRunOutOfMemoryTogetherAreTriedAgainAlone() throws IOException {
    Phaser allStarted = new Phaser(3);
    AtomicInteger running = new AtomicInteger();
    List<Integer> company = new CopyOnWriteArrayList<>();
    int status =
        run(
            (input, console) -> {
              running.incrementAndGet();
              try {
                if (allStarted.getPhase() == 0) {
                  allStarted.arriveAndAwaitAdvance();
                  throw new OutOfMemoryError();
                }
                company.add(running.get() - 1);
                return Batch.DONE;
              } finally {
                running.decrementAndGet();
              }
            });
    assertThat(status).as(err.toString(UTF_8)).isZero();
    assertThat(company).containsExactly(0, 0, 0);
  }

  @Test
  void aModuleThatIsTooLargeAloneFailsByName() throws IOException {
    int status =
        run(
            (input, console) -> {
              if (input.name().equals("b.ll")) {
                throw new OutOfMemoryError();
              }
              return Batch.DONE;
            });
    assertThat(status).isEqualTo(Status.FAILED);
    assertThat(err.toString(UTF_8)).startsWith("b.ll: error: out of memory").contains("1 of 3");
  }
}
