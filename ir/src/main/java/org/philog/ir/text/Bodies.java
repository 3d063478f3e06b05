package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Parses a module's function bodies on all cores. Of several faults it reports the first. */
final class Bodies implements Runnable {
  /** Less text than this is not worth a thread. */
  private static final int BYTES_PER_THREAD = 400_000;

  private final Reading reading;
  private final List<BodyParser.Body> bodies;
  private final AtomicInteger next = new AtomicInteger();
  private final List<Thread> helpers = new ArrayList<>();
  private @Nullable SyntaxError firstError;
  private @Nullable Throwable failure;

  Bodies(Reading reading, List<BodyParser.Body> bodies) {
    this.reading = reading;
    this.bodies = bodies;
  }

  void startHelpers() {
    int threads =
        Math.min(
            Runtime.getRuntime().availableProcessors(),
            reading.module.source().bytes().length / BYTES_PER_THREAD);
    for (int i = 1; i < Math.min(threads, bodies.size()); i++) {
      Thread helper = new Thread(this, "philog-reader");
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
  }

  @Override
  public void run() {
    try {
      work(new ValueParser(reading));
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        failure = e;
      }
      next.set(bodies.size());
    }
  }

  private void work(ValueParser values) {
    BodyParser parser = new BodyParser(values);
    try {
      for (int i = next.getAndIncrement(); i < bodies.size(); i = next.getAndIncrement()) {
        parser.parse(bodies.get(i));
      }
    } catch (SyntaxError error) {
      fail(error);
    }
  }

  /** Notes a fault. Bodies are taken in order, so those not yet begun can only have later ones. */
  synchronized void fail(SyntaxError error) {
    next.set(bodies.size());
    if (firstError == null || error.offset < firstError.offset) {
      firstError = error;
    }
  }

  /** Takes a share of the work, and waits for the rest. */
  void finish(ValueParser values) {
    work(values);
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
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    } else if (firstError != null) {
      throw firstError;
    }
  }
}
