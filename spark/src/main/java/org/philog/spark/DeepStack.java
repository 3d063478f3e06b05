package org.philog.spark;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs work with the stack that the launcher gives philog. Spark's threads have far less. */
final class DeepStack {
  private static final long STACK_BYTES = 64 << 20;
  private static final long POLL_MILLIS = 100;

  private DeepStack() {}

  static <T> T call(Supplier<T> work) {
    return call(work, () -> false, () -> {});
  }

  /**
   * Gives what the work gives, and throws what it throws. It never returns before the work ends.
   *
   * @param stop run again and again once the work is unwanted or this thread is interrupted
   */
  static <T> T call(Supplier<T> work, Supplier<Boolean> isUnwanted, Runnable stop) {
    FutureTask<T> result = new FutureTask<>(work::get);
    Thread thread = new Thread(null, result, "philog-analysis", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return result.get(POLL_MILLIS, MILLISECONDS);
        } catch (InterruptedException | TimeoutException e) {
          interrupted |= e instanceof InterruptedException;
          if (interrupted || isUnwanted.get()) {
            stop.run();
          }
        } catch (OutOfMemoryError e) {
          // Waiting allocates too. The work holds the heap, and must let go of it first.
          stop.run();
          awaitEnd(thread);
          throw e;
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void awaitEnd(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
