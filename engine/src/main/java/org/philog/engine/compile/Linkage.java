package org.philog.engine.compile;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.plan.Step;
import org.philog.engine.store.SeenValues;
import org.philog.engine.table.Access;
import org.philog.engine.table.View;
import org.philog.engine.value.Values;

/**
 * What a kernel reads by position. Its class names none of it, so one class serves every database.
 */
final class Linkage {
  /** The counters of the bindings that reached a step, and of those that passed it. */
  record Counters(int reached, int passed) {}

  final Values values;
  final List<Object> inputs = new ArrayList<>();
  final List<View> views = new ArrayList<>();
  private final IdentityHashMap<Access, View> viewsByAccess = new IdentityHashMap<>(4);
  final List<String> symbols = new ArrayList<>();
  final List<Step.SkipRepeats> filters = new ArrayList<>();

  /** For each filter, what its threads share. */
  final List<SeenValues> seen = new ArrayList<>();

  final IdentityHashMap<Step, Counters> counters = new IdentityHashMap<>(4);
  int counterCount;
  int scratchCount;

  /** What the loop that threads share reads. */
  @Nullable View sharedView;

  Linkage(Values values) {
    this.values = values;
  }

  /** The one view of a step's access. */
  View view(Access access) {
    View view = viewsByAccess.get(access);
    if (view == null) {
      view = new View(access);
      viewsByAccess.put(access, view);
      views.add(view);
    }
    return view;
  }

  /** The place of a step's filter in a kernel. */
  @SuppressWarnings("ReferenceEquality") // Equal steps at two places need two filters.
  int filter(Step.SkipRepeats step) {
    for (int at = 0; at < filters.size(); at++) {
      if (filters.get(at) == step) {
        return at;
      }
    }
    filters.add(step);
    seen.add(new SeenValues());
    return filters.size() - 1;
  }

  /** The first of two neighbouring counters for a step: the same one for each kernel that asks. */
  int counterPair(Step step) {
    Counters known = counters.get(step);
    if (known == null) {
      known = new Counters(counterCount, counterCount + 1);
      counters.put(step, known);
      counterCount += 2;
    }
    return known.reached;
  }
}
