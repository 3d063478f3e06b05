package org.philog.policy.compare;

import org.jspecify.annotations.Nullable;

/**
 * What the passes made of a module or a project under one variant.
 *
 * @param size for a module, the size costs of all instructions; for a project, bytes of code
 * @param estimate the estimated work of a run; NaN for a project
 * @param run null unless the program was run
 */
public record Outcome(
    Variant variant,
    long candidates,
    long accepted,
    long applied,
    long size,
    double estimate,
    @Nullable Measurement run) {

  Outcome with(Measurement measured) {
    return new Outcome(variant, candidates, accepted, applied, size, estimate, measured);
  }

  double instructions() {
    return run == null ? Double.NaN : run.instructions();
  }
}
