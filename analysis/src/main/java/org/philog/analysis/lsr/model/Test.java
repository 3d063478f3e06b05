package org.philog.analysis.lsr.model;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Expr;
import org.philog.ir.Compare;

/**
 * A comparison of induction values and bounds.
 *
 * @param iteration if the comparison decides an exit in every iteration: the first iteration, from
 *     0, on which it makes the loop leave. Otherwise, or if that is unknown, null.
 * @param maxIteration an unsigned bound in that iteration
 * @param leavesIfTrue which way such an exit goes
 */
public record Test(
    Compare compare, @Nullable Expr iteration, long maxIteration, boolean leavesIfTrue) {}
