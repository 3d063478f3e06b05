package org.philog.analysis.lsr.search;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.targets.AddressMode;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;

/**
 * Proposes induction variables for a loop. The most widely useful come first, so that a search that
 * must be narrowed can drop the end of the list.
 */
final class Variables {
  private final Problem problem;
  private final Set<Linear> proposed = new LinkedHashSet<>();

  private Variables(Problem problem) {
    this.problem = problem;
  }

  static List<Linear> of(Problem problem) {
    Variables variables = new Variables(problem);
    variables.addExisting();
    List<Use> uses = problem.uses().all();
    Set<Sum> steps = new LinkedHashSet<>();
    for (Use use : uses) {
      variables.collectSteps(use, steps);
    }
    for (Sum step : steps) {
      variables.addCounters(step);
    }
    for (Use use : uses) {
      variables.addOwn(use);
    }
    for (Use use : uses) {
      variables.addParts(use);
    }
    return new ArrayList<>(variables.proposed);
  }

  /** The variable that serves a use with no further instruction. */
  static Linear own(Use use) {
    Linear value = use.value();
    return use.isIncremented() ? value.withStart(value.start().plus(value.step(), -1)) : value;
  }

  private void add(Linear variable) {
    if (!variable.isInvariant()) {
      proposed.add(variable);
    }
  }

  private void addExisting() {
    for (Map.Entry<Instruction, Linear> entry : problem.inductions().values().entrySet()) {
      if (entry.getKey() instanceof Phi phi
          && phi.block().equals(problem.loop().header().block())) {
        add(entry.getValue());
      }
    }
  }

  private void collectSteps(Use use, Set<Sum> steps) {
    Sum step = use.value().step();
    if (use.kind() == Use.Kind.ZERO) {
      steps.add(Sum.of(step.width(), -1));
    }
    steps.add(step);
    for (long scale : scales(use)) {
      Sum part = step.dividedBy(scale);
      if (part != null) {
        steps.add(part);
      }
    }
  }

  /** The factors by which a use's accesses can multiply an index. */
  private List<Long> scales(Use use) {
    List<Long> scales = new ArrayList<>();
    for (long scale = 16; use.kind() == Use.Kind.ADDRESS && scale > 1; scale /= 2) {
      AddressMode mode = AddressMode.of(true, scale, 0);
      if (problem.prices().target().isLegalAddress(mode, use.first().bytes())) {
        scales.add(scale);
      }
    }
    return scales;
  }

  /** One that starts at zero, and for each counted exit one that ends there. */
  private void addCounters(Sum step) {
    for (Use use : problem.uses().all()) {
      if (use.kind() == Use.Kind.ZERO && Tests.canCount(problem, use, step)) {
        add(new Linear(Tests.distance(problem, use, step).times(-1), step));
      }
    }
    add(new Linear(Sum.of(step.width(), 0), step));
  }

  private void addOwn(Use use) {
    Linear own = own(use);
    if (use.kind() != Use.Kind.ZERO || use.test().compare().predicate().isEquality()) {
      add(own);
    }
  }

  /** What is left of a use without its constant, and without its base too. */
  private void addParts(Use use) {
    if (use.kind() == Use.Kind.ZERO || use.kind() == Use.Kind.AFTER) {
      return;
    }
    Linear value = use.value();
    Sum start = value.start().withConstant(0);
    add(value.withStart(start));
    Sum index = start.withBase(null);
    if (!value.isPointer() || index.isZero()) {
      return;
    }
    add(value.withStart(index));
    for (long scale : scales(use)) {
      Sum first = index.dividedBy(scale);
      Sum step = value.step().dividedBy(scale);
      if (first != null && step != null) {
        add(new Linear(first, step));
        return;
      }
    }
  }
}
