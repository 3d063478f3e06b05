package org.philog.policy.compare;

import org.jspecify.annotations.Nullable;

/**
 * What the passes made of a module under one variant.
 *
 * @param size the size costs of all instructions
 * @param estimate the estimated work of a run
 * @param run null unless the program was run
 */
public record Outcome(
    Variant variant,
    long candidates,
    long accepted,
    long applied,
    long size,
    double estimate,
    Runner.@Nullable Result run) {}
