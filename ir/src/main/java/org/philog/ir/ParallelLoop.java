package org.philog.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Internal. Does numbered jobs on all cores, taking them in order. It uses plain threads, since
 * starting a pool or a stream costs more than most of these loops take.
 */
public abstract class ParallelLoop implements Runnable {
  /** Less text than this is not worth a thread. */
  private static final int BYTES_PER_THREAD = 400_000;

  /** Room for IR at its limits of nesting, also in a JVM that the launcher did not start. */
  private static final long STACK_BYTES = 64L << 20;

  private final AtomicInteger next = new AtomicInteger();
  private final int count;
  private @Nullable Throwable failure;
  private int failedJob = Integer.MAX_VALUE;

  protected ParallelLoop(int count) {
    this.count = count;
  }

  /** What one thread does its jobs with. */
  public interface Worker {
    void work(int job);
  }

  /** Called once on each thread. */
  protected abstract Worker newWorker();

  /**
   * Does every job, on as many threads as the module's size is worth. Throws what the first to fail
   * threw.
   */
  public final void runFor(IrModule module) {
    int worthwhile = Math.min(count, module.source().bytes().length / BYTES_PER_THREAD);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(worthwhile, Runtime.getRuntime().availableProcessors()); i++) {
      Thread helper = new Thread(null, this, "philog-ir", STACK_BYTES);
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
    run();
    join(helpers);
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  @Override
  public final void run() {
    int job = -1;
    try {
      Worker worker = newWorker();
      for (job = next.getAndIncrement(); job < count; job = next.getAndIncrement()) {
        worker.work(job);
      }
    } catch (RuntimeException | Error e) {
      fail(job, e);
    }
  }

  /** The jobs not yet begun are all later ones, so they are given up. */
  private synchronized void fail(int job, Throwable thrown) {
    next.set(count);
    if (job < failedJob) {
      failedJob = job;
      failure = thrown;
    }
  }

  private static void join(List<Thread> helpers) {
    boolean interrupted = false;
    for (Thread helper : helpers) {
      while (helper.isAlive()) {
        try {
          helper.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
