package org.philog.engine.compile;

import java.util.List;
import org.philog.engine.plan.Assumption;
import org.philog.engine.plan.Feedback;
import org.philog.engine.plan.Plan;
import org.philog.engine.plan.Step;

/**
 * Compares what a plan's kernels have counted with what the plan assumed, each time that their work
 * has doubled. A plan that is far off has overrun, and the rule should be planned again.
 */
public final class Meter {
  /**
   * Unwinds a kernel whose plan has overrun or needs a class, and that is nowhere near the end of
   * its share.
   */
  public static final class Interrupt extends RuntimeException {
    private static final long serialVersionUID = 1;

    Interrupt() {
      super(null, null, false, false);
    }
  }

  private final Plan plan;
  private final Linkage linkage;
  private final Feedback feedback;
  private final List<Kernel> kernels;
  private long workWorthAClass;
  private volatile boolean overrun;
  private volatile boolean hot;
  private boolean mayInterrupt;

  Meter(Plan plan, Linkage linkage, Feedback feedback, List<Kernel> kernels, long workWorthAClass) {
    this.workWorthAClass = workWorthAClass;
    this.plan = plan;
    this.linkage = linkage;
    this.feedback = feedback;
    this.kernels = kernels;
  }

  /** Says whether the next kernels to run may be unwound. */
  public void allowInterrupts(boolean allowed) {
    mayInterrupt = allowed;
  }

  /** Any thread may ask. */
  public boolean hasOverrun() {
    return overrun;
  }

  /** Whether an interpreted plan has done enough work for a class. Any thread may ask. */
  public boolean isHot() {
    return hot;
  }

  long workWorthAClass() {
    return workWorthAClass;
  }

  void keepInterpreting() {
    workWorthAClass = Long.MAX_VALUE;
    hot = false;
  }

  /** The steps that all kernels have taken. None is running. */
  long work() {
    long work = 0;
    for (int at = 0; at < kernels.size(); at++) {
      work += kernels.get(at).work();
    }
    return work;
  }

  /**
   * Hands what was counted to the rule's feedback, which ends the overrun. No kernel is running.
   */
  public void report() {
    long[] counts = new long[linkage.counterCount];
    for (Kernel kernel : kernels) {
      for (int at = 0; at < counts.length; at++) {
        counts[at] += kernel.counts[at];
      }
    }
    for (Assumption assumption : plan.assumptions()) {
      feedback.record(assumption, fanOut(assumption, counts));
    }
    overrun = false;
  }

  /** Called by a running kernel. A first alarm lets it try to finish its share. */
  void check(long[] counts, long work) {
    if ((overrun || hot) && mayInterrupt) {
      throw new Interrupt();
    }
    if (work >= workWorthAClass) {
      hot = true;
    }
    for (Assumption assumption : plan.assumptions()) {
      if (feedback.isSurprise(assumption, fanOut(assumption, counts))) {
        overrun = true;
      }
    }
  }

  private double fanOut(Assumption assumption, long[] counts) {
    double fanOut = 1;
    for (Step step : assumption.steps()) {
      Linkage.Counters counters = linkage.counters.get(step);
      // The planner may have replaced a step, as it does to count a set.
      if (counters != null) {
        fanOut *= (double) counts[counters.passed()] / Math.max(1, counts[counters.reached()]);
      }
    }
    return fanOut;
  }
}
