package org.philog.engine.compile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.plan.Plan;
import org.philog.engine.plan.Step;
import org.philog.engine.store.RepeatFilter;
import org.philog.engine.table.Access;
import org.philog.engine.table.Table;
import org.philog.engine.table.View;
import org.philog.engine.value.Values;

/** A plan's class, with the objects of one database that it reads. */
public final class CompiledPlan {
  private final Plan plan;
  private final Linkage linkage;
  private final Class<? extends Kernel> kernelClass;
  private final StopSignal signal;
  private final List<Kernel> kernels = new ArrayList<>();

  /** The plan needs more code than a JVM method holds. */
  public static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge(Throwable cause) {
      super("the rule is too large to compile: split it", cause);
    }
  }

  public CompiledPlan(Plan plan, Values values, StopSignal signal) {
    this.plan = plan;
    this.linkage = new Linkage(values);
    this.signal = signal;
    this.kernelClass = KernelClasses.load(KernelWriter.write(plan, linkage));
  }

  public Plan plan() {
    return plan;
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

  /** Into how many shares the outer loop can be cut, so that each has at least so many rows. */
  public int shares(int leastRows) {
    View view = linkage.sharedView;
    if (view == null) {
      return 1;
    }
    Access access = view.access();
    long entries = view.to - (long) view.from;
    long rows = access.readsSets() ? access.rows() : entries;
    if (access.method() == Access.Method.INDEX) {
      rows /= Math.max(1, view.keys.size());
    }
    return (int) Math.max(1, Math.min(entries, rows / leastRows));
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
      kernel = kernelClass.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("a generated class has no constructor", impossible);
    }
    kernel.inputs = linkage.inputs.toArray();
    kernel.symbols = linkage.values.symbols();
    kernel.signal = signal;
    kernel.symbolNumbers = new long[linkage.symbols.size()];
    for (int at = 0; at < kernel.symbolNumbers.length; at++) {
      kernel.symbolNumbers[at] = kernel.symbols.intern(linkage.symbols.get(at));
    }
    kernel.filters = new RepeatFilter[linkage.filters.size()];
    kernel.lastingFilters = new boolean[kernel.filters.length];
    for (int at = 0; at < kernel.filters.length; at++) {
      Step.SkipRepeats filter = linkage.filters.get(at);
      kernel.filters[at] = new RepeatFilter(filter.names().size());
      kernel.lastingFilters[at] = filter.lasting();
    }
    return kernel;
  }
}
