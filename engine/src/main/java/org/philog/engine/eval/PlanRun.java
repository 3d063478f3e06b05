package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.philog.engine.compile.CompiledPlan;
import org.philog.engine.compile.Kernel;
import org.philog.engine.compile.Meter;
import org.philog.engine.table.Team;

/**
 * One run of a compiled plan, a share of its outer loop at a time.
 *
 * <p>The calling thread starts alone. Others join only once the run has proved long, because waking
 * them costs more than most runs take.
 */
final class PlanRun {
  /** Why {@link #proceed} returned. */
  enum Pause {
    FINISHED,
    /** The table has another layout, so the rule must start over. */
    NEW_LAYOUT,
    /** The plan has overrun its estimates. The run may proceed all the same. */
    OVERRUN,
    /** It runs beside other rules, and has grown too large for that. */
    NEEDS_TO_BE_ALONE
  }

  private static final int MOST_SHARES = 4096;

  /** Such a run must start over to share, so it waits so many times as long. */
  private static final int LONGER_BESIDE_OTHERS = 4;

  /**
   * Where inner loops do the work, so many expected bindings weigh as one row of the outer loop.
   */
  private static final int BINDINGS_OF_A_LIGHT_ROW = 16;

  /** The steps that an entry of the outer loop is taken to cause, before any was counted. */
  private static final double STEPS_OF_AN_ENTRY = 3;

  private final CompiledPlan compiled;
  private final Output output;
  private final Context context;
  private final AtomicInteger nextShare = new AtomicInteger();
  private final int shares;
  private final boolean repeatable;
  private final boolean mayShare;

  /** Whether other rules are running, so that it may neither share its work nor change a layout. */
  private final boolean beside;

  private final long shareAt;

  /** The shares that the meter cut short. */
  private final List<Integer> interrupted = new ArrayList<>(0);

  private volatile boolean failed;

  PlanRun(CompiledPlan compiled, Output output, Context context, boolean runsOnce, boolean beside) {
    this.beside = beside;
    this.compiled = compiled;
    this.output = output;
    this.context = context;
    compiled.refresh();
    compiled.forgetRepeats(false);
    Thresholds thresholds = context.thresholds;
    if (STEPS_OF_AN_ENTRY * compiled.outerEntries() >= thresholds.workWorthAClass()) {
      compiled.compile();
    }
    shares = shares(compiled, thresholds);
    repeatable = compiled.plan().repeatable() && output.acceptsRepeats();
    mayShare =
        repeatable && shares > 2 && compiled.plan().parallel() && context.options.threads() > 1;
    shareAt = mayShare ? context.shareAt(beside ? LONGER_BESIDE_OTHERS : 1) : 0;
    output.begin(compiled.plan(), runsOnce);
  }

  /** Into how many shares the outer loop is cut. The plan has been refreshed. */
  static int shares(CompiledPlan compiled, Thresholds thresholds) {
    double rows =
        Math.max(
            (double) compiled.outerRows(), compiled.plan().bindings() / BINDINGS_OF_A_LIGHT_ROW);
    long wanted = (long) Math.min(MOST_SHARES, rows / thresholds.rowsPerShare());
    return (int) Math.max(1, Math.min(compiled.outerEntries(), wanted));
  }

  /** The part of the outer loop that is done. */
  double progress() {
    return (Math.min(nextShare.get(), shares) - interrupted.size()) / (double) shares;
  }

  Pause proceed() {
    while (hasWorkLeft()) {
      runUntilPause();
      output.flush();
      if (!interrupted.isEmpty()) {
        // Their bindings were seen, but perhaps not followed to the end.
        compiled.forgetRepeats(true);
      }
      if (hasWorkLeft() && beside && repeatable && (output.wantsReview() || isDueToShare())) {
        return Pause.NEEDS_TO_BE_ALONE;
      } else if (hasWorkLeft() && repeatable && compiled.meter().hasOverrun()) {
        return Pause.OVERRUN;
      } else if (hasWorkLeft()
          && repeatable
          && !beside
          && output.wantsReview()
          && output.review()) {
        return Pause.NEW_LAYOUT;
      }
    }
    return Pause.FINISHED;
  }

  private boolean isDueToShare() {
    return mayShare && System.nanoTime() - shareAt > 0;
  }

  private void runUntilPause() {
    if (compiled.meter().isHot()) {
      compiled.compile();
    }
    if (!interrupted.isEmpty()) {
      // Their rows will come a second time.
      output.begin(compiled.plan(), false);
    }
    compiled.meter().allowInterrupts(repeatable);
    Kernel own = compiled.kernel(0);
    output.connect(own, 0, false);
    do {
      if (!interrupted.isEmpty()) {
        runShare(own, interrupted.remove(interrupted.size() - 1));
      } else if (isDueToShare()) {
        if (!beside) {
          runTogether();
        }
        return;
      } else {
        runShare(own, nextShare.getAndIncrement());
      }
    } while (hasWorkLeft() && !pauses());
  }

  private boolean hasWorkLeft() {
    return nextShare.get() < shares || !interrupted.isEmpty();
  }

  private boolean pauses() {
    return compiled.meter().isHot()
        || (repeatable && (compiled.meter().hasOverrun() || output.wantsReview()));
  }

  private void runShare(Kernel kernel, int share) {
    context.signal.check();
    try {
      kernel.run(share, shares);
    } catch (Meter.Interrupt interrupt) {
      synchronized (interrupted) {
        interrupted.add(share);
      }
    }
  }

  private void runTogether() {
    Team team = new Team(Math.min(context.options.threads(), shares));
    Kernel[] kernels = new Kernel[team.threads()];
    for (int worker = 0; worker < kernels.length; worker++) {
      kernels[worker] = compiled.kernel(worker);
      output.connect(kernels[worker], worker, true);
    }
    shareRecords(true);
    try {
      team.run(
          new Team.Job() {
            @Override
            public void work(int worker) {
              takeShares(kernels[worker]);
            }
          });
    } finally {
      shareRecords(false);
    }
  }

  /** A plan without records may run beside one that makes them, and must leave them alone. */
  private void shareRecords(boolean amongThreads) {
    if (compiled.plan().usesRecords()) {
      context.values.records().share(amongThreads);
    }
  }

  private void takeShares(Kernel kernel) {
    boolean ended = false;
    try {
      for (boolean more = true; more; more = !failed && !pauses()) {
        int share = nextShare.getAndIncrement();
        if (share >= shares) {
          break;
        }
        runShare(kernel, share);
      }
      ended = true;
    } finally {
      if (!ended) {
        failed = true;
      }
    }
  }
}
