package org.philog.engine.compile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.plan.Feedback;
import org.philog.engine.plan.Plan;
import org.philog.engine.plan.Step;
import org.philog.engine.store.RepeatFilter;
import org.philog.engine.table.Access;
import org.philog.engine.table.Table;
import org.philog.engine.table.View;
import org.philog.engine.value.Values;

/**
 * A plan that can run, with the objects of one database that it reads. It is interpreted until its
 * work is worth a class.
 */
public final class CompiledPlan {
  /** Keeps two threads' counters out of one cache line. */
  private static final int COUNTER_PADDING = 8;

  /** The JIT compiler takes seconds and hundreds of megabytes over a hundred nested loops. */
  private static final int MOST_ATOMS_OF_A_CLASS = 48;

  /** The plan needs more code than a JVM method holds. */
  public static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge(Throwable cause) {
      super("the rule is too large to compile: split it", cause);
    }
  }

  private final Plan plan;
  private final StopSignal signal;
  private final Feedback feedback;
  private final long firstCheck;
  private final List<Kernel> kernels = new ArrayList<>();
  private Linkage linkage;
  private Meter meter;
  private @Nullable Class<? extends Kernel> kernelClass;
  private long interpretedWork;

  /**
   * @param firstCheck the work after which the plan is first compared with its estimates
   * @param workWorthAClass the work, done or expected, from which it is no longer interpreted
   */
  public CompiledPlan(
      Plan plan,
      Values values,
      StopSignal signal,
      Feedback feedback,
      long firstCheck,
      long workWorthAClass) {
    this.plan = plan;
    this.signal = signal;
    this.feedback = feedback;
    this.firstCheck = firstCheck;
    this.linkage = new Linkage(values);
    this.meter = new Meter(plan, linkage, feedback, kernels, workWorthAClass);
    try {
      kernel(0);
    } catch (NodeBuilder.Unsupported unsupported) {
      load();
    }
  }

  /** Gives an interpreted plan its class, unless it is too long. No kernel is running. */
  public void compile() {
    if (kernelClass == null && linkage.views.size() <= MOST_ATOMS_OF_A_CLASS) {
      load();
      refresh();
    } else {
      meter.keepInterpreting();
    }
  }

  private void load() {
    Linkage compiled = new Linkage(linkage.values);
    kernelClass = KernelClasses.load(KernelWriter.write(plan, compiled));
    interpretedWork = meter.work();
    kernels.clear();
    linkage = compiled;
    meter = new Meter(plan, linkage, feedback, kernels, Long.MAX_VALUE);
  }

  public boolean isInterpreted() {
    return kernelClass == null;
  }

  /** The steps that it has taken, in all runs. No kernel is running. */
  public long work() {
    return interpretedWork + meter.work();
  }

  public Plan plan() {
    return plan;
  }

  public Meter meter() {
    return meter;
  }

  /** Catches up with the tables. No kernel is running. */
  public void refresh() {
    for (int at = 0; at < linkage.views.size(); at++) {
      linkage.views.get(at).refresh();
    }
  }

  /** How the outer loop reads a table, if nothing else in the plan reads it. */
  public @Nullable View onlyViewOf(Table table) {
    View found = null;
    for (View view : linkage.views) {
      if (view.access().table().equals(table)) {
        if (!view.equals(linkage.sharedView)) {
          return null;
        }
        found = view;
      }
    }
    return found;
  }

  /** How many entries the outer loop goes through, or 1 if threads cannot share it. */
  public long outerEntries() {
    View view = linkage.sharedView;
    if (view == null) {
      int shared = plan.sharedLoop();
      return shared >= 0 && plan.steps().get(shared) instanceof Step.Range range
          ? range.length()
          : 1;
    }
    return view.to - (long) view.from;
  }

  /** About how many rows those entries stand for. */
  public long outerRows() {
    View view = linkage.sharedView;
    if (view == null) {
      return outerEntries();
    }
    Access access = view.access();
    long rows = access.readsSets() ? access.rows() : outerEntries();
    return access.method() == Access.Method.INDEX
        ? rows / Math.max(1, view.index.keyCount())
        : rows;
  }

  /**
   * Makes the kernels follow bindings again that they have seen. No kernel is running.
   *
   * @param lasting whether to include those that an earlier run may have followed to the end
   */
  public void forgetRepeats(boolean lasting) {
    for (int at = 0; at < linkage.filters.size(); at++) {
      if (lasting || !linkage.filters.get(at).lasting()) {
        for (Kernel kernel : kernels) {
          kernel.filters[at].forget();
        }
      }
    }
  }

  /** The kernel of a worker. Only the coordinating thread may ask. */
  public Kernel kernel(int worker) {
    while (kernels.size() <= worker) {
      kernels.add(newKernel());
    }
    return kernels.get(worker);
  }

  private Kernel newKernel() {
    Kernel kernel;
    try {
      kernel =
          kernelClass == null
              ? new Interpreter(plan, linkage)
              : kernelClass.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("a generated class has no constructor", impossible);
    }
    kernel.inputs = linkage.inputs.toArray();
    kernel.symbols = linkage.values.symbols();
    kernel.signal = signal;
    kernel.meter = meter;
    kernel.scratch = new Object[linkage.scratchCount];
    kernel.counts = new long[linkage.counterCount + COUNTER_PADDING];
    kernel.nextCheck = Math.min(firstCheck, meter.workWorthAClass());
    kernel.symbolNumbers = new long[linkage.symbols.size()];
    for (int at = 0; at < kernel.symbolNumbers.length; at++) {
      kernel.symbolNumbers[at] = kernel.symbols.intern(linkage.symbols.get(at));
    }
    kernel.filters = new RepeatFilter[linkage.filters.size()];

    for (int at = 0; at < kernel.filters.length; at++) {
      Step.SkipRepeats filter = linkage.filters.get(at);
      kernel.filters[at] = new RepeatFilter(filter.names().size(), linkage.seen.get(at));
    }
    return kernel;
  }
}
