package org.philog.engine.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one rule runs.
 *
 * @param distinct whether it never emits a row twice
 * @param parallel whether several threads may run it at once
 * @param repeatable whether running part of it again adds nothing
 * @param ignoresDelta whether it reads all rows, though only the new ones were asked for
 * @param usesRecords whether it makes, finds or takes apart any record
 * @param assumptions what it expects of its atoms
 * @param bindings the most that any of its steps is expected to see
 */
public record Plan(
    List<Step> steps,
    boolean distinct,
    boolean parallel,
    boolean repeatable,
    boolean ignoresDelta,
    boolean usesRecords,
    List<Assumption> assumptions,
    double bindings) {
  /** The loop whose range threads share out, or -1. Only cheap steps come before it. */
  public int sharedLoop() {
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      if (step.loops()) {
        return step instanceof Step.Read || (step instanceof Step.Range range && range.length() > 0)
            ? at
            : -1;
      }
      if (step instanceof Step.Fold || step instanceof Step.Gather) {
        return -1;
      }
    }
    return -1;
  }

  /** The last step, if it leaves records for the writer to pack. */
  public Step.@Nullable Emit packingEmit() {
    return steps.get(steps.size() - 1) instanceof Step.Emit emit && emit.packsLater() ? emit : null;
  }

  @Override
  public String toString() {
    return PlanPrinter.print(steps);
  }
}
