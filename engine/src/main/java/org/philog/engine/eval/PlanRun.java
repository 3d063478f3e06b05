package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.philog.engine.compile.CompiledPlan;
import org.philog.engine.compile.Kernel;

/**
 * One run of a compiled plan, a share of its outer loop at a time.
 *
 * <p>The calling thread starts alone. Others join only once the run has proved long, because waking
 * them costs more than most runs take.
 */
final class PlanRun {

  private static final int MOST_SHARES = 4096;

  private static final long FIRST_USE = System.nanoTime();

  private final CompiledPlan compiled;
  private final Output output;
  private final Context context;
  private final AtomicInteger nextShare = new AtomicInteger();
  private int shares;
  private volatile @Nullable Throwable failure;

  PlanRun(CompiledPlan compiled, Output output, Context context) {
    this.compiled = compiled;
    this.output = output;
    this.context = context;
  }

  /** False if the table's layout changed on the way, so that the rule must start over. */
  boolean run(boolean runsOnce) {
    compiled.refresh();
    Thresholds thresholds = context.thresholds;
    shares = Math.min(MOST_SHARES, compiled.shares(thresholds.rowsPerShare()));
    output.begin(compiled.plan(), runsOnce);
    boolean mayShare = shares > 2 && compiled.plan().parallel() && context.options.threads() > 1;
    long shareAt =
        mayShare
            ? Math.max(
                System.nanoTime() + thresholds.aloneNanos(), FIRST_USE + thresholds.warmUpNanos())
            : 0;
    Kernel own = compiled.kernel(0);
    output.connect(own, 0, false);
    while (nextShare.get() < shares) {
      if (mayShare && System.nanoTime() - shareAt > 0) {
        runTogether();
      } else {
        runShare(own);
      }
      if (pauses() && nextShare.get() < shares) {
        output.flush();
        if (output.review()) {
          return false;
        }
      }
    }
    output.flush();
    return true;
  }

  private boolean pauses() {
    return output.wantsReview() && compiled.plan().repeatable();
  }

  private boolean runShare(Kernel kernel) {
    context.signal.check();
    int share = nextShare.getAndIncrement();
    if (share < shares) {
      kernel.run(share, shares);
    }
    return share < shares;
  }

  private void runTogether() {
    int threads = Math.min(context.options.threads(), shares);
    List<Helper> helpers = new ArrayList<>();
    for (int worker = 0; worker < threads; worker++) {
      output.connect(compiled.kernel(worker), worker, true);
      helpers.add(new Helper(compiled.kernel(worker)));
    }
    for (int worker = 1; worker < threads; worker++) {
      Pool.THREADS.execute(helpers.get(worker));
    }
    helpers.get(0).compute();
    for (int worker = 1; worker < threads; worker++) {
      helpers.get(worker).finish();
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    } else if (failure instanceof Error error) {
      throw error;
    }
  }

  @SuppressWarnings("serial")
  private final class Helper extends RecursiveAction {
    private final Kernel kernel;

    Helper(Kernel kernel) {
      this.kernel = kernel;
    }

    /** Only one of the pool's thread and the coordinator gets the claim. */
    private boolean claim() {
      return compareAndSetForkJoinTaskTag((short) 0, (short) 1);
    }

    @Override
    protected void compute() {
      try {
        for (boolean more = claim(); more; ) {
          more = runShare(kernel) && failure == null && !pauses();
        }
      } catch (RuntimeException | Error thrown) {
        failure = thrown;
      }
    }

    /** Waits for the helper, unless a busy pool has not started it. */
    void finish() {
      if (!claim()) {
        quietlyJoin();
      }
    }
  }

  /** Shared by all databases, and made on first use. Its threads are daemons that end when idle. */
  private static final class Pool {
    static final ForkJoinPool THREADS =
        new ForkJoinPool(Math.max(4, Runtime.getRuntime().availableProcessors()));
  }
}
