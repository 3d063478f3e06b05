package org.philog.cli.batch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.philog.cli.console.Console;
import org.philog.engine.eval.EvaluationException;
import org.philog.frontend.ModuleFile;

/**
 * Runs a batch's jobs on several threads, and hands back their ends in order. Each job first claims
 * a share of the heap by the size of its file, so that huge modules are not in memory together. One
 * that runs out of memory all the same is tried again, alone.
 */
final class Workers implements AutoCloseable {
  /** How a job ended, and what it said. After a failure the result does nothing. */
  record Ended(Batch.Result result, @Nullable Throwable failure, ByteArrayOutputStream messages) {}

  /** How many jobs may end, for each thread, while an earlier one still runs. */
  private static final int LEAD = 256;

  private static final int SHARES = 1000;

  /** Enough for all but the deepest analyses, such as points-to. */
  private static final int HEAP_BYTES_FOR_TEXT_BYTE = 40;

  private static final int TEXT_BYTES_FOR_BITCODE_BYTE = 5;

  private final Iterator<Input> waiting;
  private final int threads;
  private final Batch.Job job;
  private final ExecutorService pool;
  private final Deque<Future<Ended>> started = new ArrayDeque<>();
  private final Semaphore heap = new Semaphore(SHARES, true);
  private final AtomicInteger ended = new AtomicInteger();

  Workers(List<Input> inputs, int threads, Batch.Job job) {
    this.waiting = inputs.iterator();
    this.threads = threads;
    this.job = job;
    pool = Executors.newFixedThreadPool(threads, work -> Prefetch.thread(work, "philog-module"));
  }

  int ended() {
    return ended.get();
  }

  /** Waits for the end of the next job in order. */
  Ended takeNext() throws IOException {
    while (waiting.hasNext() && started.size() / LEAD < threads) {
      Input input = waiting.next();
      Callable<Ended> work = () -> run(input);
      started.add(pool.submit(work));
    }

    try {
      return started.removeFirst().get();
    } catch (ExecutionException e) {
      return new Ended(Batch.DONE, e.getCause(), new ByteArrayOutputStream());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static IOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted");
  }

  private Ended run(Input input) throws InterruptedException {
    int shares = shares(input);
    Ended end = attempt(input, shares);
    if (threads > 1 && shares < SHARES && isOutOfMemory(end.failure())) {
      end = attempt(input, SHARES);
    }
    ended.incrementAndGet();
    return end;
  }

  private Ended attempt(Input input, int shares) throws InterruptedException {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    heap.acquire(shares);
    try {
      Console console =
          new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err);
      return new Ended(job.run(input, console), null, err);
    } catch (IOException | RuntimeException | VirtualMachineError | AssertionError failure) {
      return new Ended(Batch.DONE, failure, err);
    } finally {
      heap.release(shares);
    }
  }

  private static int shares(Input input) {
    double bytes = 0;
    for (ModuleFile file : input.files()) {
      int growth = file.name().endsWith(".ll") ? 1 : TEXT_BYTES_FOR_BITCODE_BYTE;
      bytes += (double) file.path().toFile().length() * growth * HEAP_BYTES_FOR_TEXT_BYTE;
    }
    return (int) Math.max(1, Math.min(SHARES, SHARES * bytes / Runtime.getRuntime().maxMemory()));
  }

  private static boolean isOutOfMemory(@Nullable Throwable failure) {
    return failure instanceof OutOfMemoryError
        || (failure instanceof EvaluationException
            && failure.getCause() instanceof OutOfMemoryError);
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
