package org.philog.engine.table;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one job on several threads: the caller's, and others from a pool that all databases share.
 */
public final class Team {
  /** The calling thread alone. */
  public static final Team SOLO = new Team(1);

  /** Work that each thread takes parts of, until none is left. A late thread may never join. */
  public interface Job {
    /** {@code worker} is 0 on the calling thread. */
    void work(int worker);
  }

  private final int threads;

  public Team(int threads) {
    this.threads = threads;
  }

  public int threads() {
    return threads;
  }

  /** Returns when every thread has left the job, and throws what the first that failed threw. */
  public void run(Job job) {
    if (threads == 1) {
      job.work(0);
      return;
    }
    Pool.makeRoomFor(threads - 1);
    Helper[] helpers = new Helper[threads];
    for (int worker = 0; worker < threads; worker++) {
      helpers[worker] = new Helper(job, worker);
    }
    for (int worker = 1; worker < threads; worker++) {
      Pool.THREADS.execute(helpers[worker]);
    }
    helpers[0].run();
    for (Helper helper : helpers) {
      helper.finish();
    }
    for (Helper helper : helpers) {
      if (helper.failure instanceof RuntimeException exception) {
        throw exception;
      } else if (helper.failure instanceof Error error) {
        throw error;
      }
    }
  }

  /** Asks the pool for help with a task that its caller can finish alone, and does not wait. */
  public static void askForHelp(Runnable task, int helpers) {
    Pool.makeRoomFor(helpers);
    for (int helper = 0; helper < helpers; helper++) {
      Pool.THREADS.execute(task);
    }
  }

  /** Its monitor is held while it works, so taking the monitor waits for it. */
  private static final class Helper implements Runnable {
    private final Job job;
    private final int worker;
    private boolean claimed;
    private @Nullable Throwable failure;

    Helper(Job job, int worker) {
      this.job = job;
      this.worker = worker;
    }

    @Override
    public synchronized void run() {
      try {
        if (!claimed) {
          claimed = true;
          job.work(worker);
        }
      } catch (RuntimeException | Error thrown) {
        failure = thrown;
      }
    }

    /** Waits for the helper, or calls it off if a busy pool has not started it. */
    synchronized void finish() {
      claimed = true;
    }
  }

  /**
   * Made on first use, far sooner in a cold JVM than a fork-join pool. Its threads end when idle.
   */
  private static final class Pool implements ThreadFactory {
    private static final long STACK_BYTES = 64L << 20;
    static final ThreadPoolExecutor THREADS = start();

    /**
     * Starting a thread takes milliseconds, so one is added only while all that there are have
     * work.
     */
    static synchronized void makeRoomFor(int helpers) {
      int wanted =
          Math.min(
              THREADS.getActiveCount() + helpers,
              helpers + Runtime.getRuntime().availableProcessors());
      if (THREADS.getCorePoolSize() < wanted) {
        THREADS.setMaximumPoolSize(wanted);
        THREADS.setCorePoolSize(wanted);
      }
    }

    private static ThreadPoolExecutor start() {
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), new Pool());
      pool.allowCoreThreadTimeOut(true);
      return pool;
    }

    @Override
    public Thread newThread(Runnable task) {
      Thread thread = new Thread(null, task, "philog-rules", STACK_BYTES);
      thread.setDaemon(true);
      return thread;
    }
  }
}
