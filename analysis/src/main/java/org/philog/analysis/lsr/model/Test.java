package org.philog.analysis.lsr.model;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.expr.Expr;
import org.philog.ir.Compare;

/**
 * A comparison of induction values and bounds.
 *
 * @param turn if the comparison decides an exit on every turn: the first turn, from 0, on which it
 *     makes the loop leave. Otherwise, or if that is unknown, null.
 * @param maxTurn an unsigned bound on that turn
 * @param leavesIfTrue which way such an exit goes
 */
public record Test(Compare compare, @Nullable Expr turn, long maxTurn, boolean leavesIfTrue) {}
