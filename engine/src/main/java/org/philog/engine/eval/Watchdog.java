package org.philog.engine.eval;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Raises the stop signal when a run passes its limit of time or memory. */
final class Watchdog implements Runnable {
  private static final long PERIOD_NANOS = 10_000_000;
  private static final int MEGABYTE = 1 << 20;

  private final Context context;
  private boolean stopped;

  /** What the heap held after the last collection that was forced. */
  private long live;

  private Watchdog(Context context) {
    this.context = context;
  }

  /** With no limits, no thread is started. */
  static Watchdog start(Context context) {
    Watchdog watchdog = new Watchdog(context);
    if (context.options.timeout() != null || context.options.memoryBytes() > 0) {
      watchdog.checkTime();
      Thread thread = new Thread(watchdog, "philog-limits");
      thread.setDaemon(true);
      thread.start();
    }
    return watchdog;
  }

  synchronized void stop() {
    stopped = true;
  }

  @Override
  public void run() {
    while (check()) {
      LockSupport.parkNanos(PERIOD_NANOS);
    }
  }

  private synchronized boolean check() {
    return !stopped && checkTime() && checkMemory();
  }

  private boolean checkTime() {
    Duration timeout = context.options.timeout();
    if (timeout == null || System.nanoTime() - context.startedAt < timeout.toNanos()) {
      return true;
    }
    long millis = timeout.toMillis();
    context.signal.raise(
        "the time limit of "
            + (millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms")
            + " was reached");
    return false;
  }

  /**
   * Garbage does not count, so the heap is collected first, though not again until it has grown.
   */
  private boolean checkMemory() {
    long limit = context.options.memoryBytes();
    if (limit == 0 || usedHeap() <= Math.max(limit, live + limit / 4)) {
      return true;
    }
    System.gc();
    live = usedHeap();
    if (live > limit) {
      context.signal.raise("the memory limit of " + limit / MEGABYTE + " MB was reached");
    }
    return live <= limit;
  }

  private static long usedHeap() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
