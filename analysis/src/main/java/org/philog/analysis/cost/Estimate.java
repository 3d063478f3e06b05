package org.philog.analysis.cost;

/**
 * What a clone would be like. The numbers include the clones of callees that its constants would be
 * handed on to, where those pay.
 *
 * @param savings the size-latency costs that fold away in one call, weighted by block frequency
 * @param work the cost of such a call without the clone, in the same unit
 * @param size of the clone, with the callbacks that an inliner would then take into it
 * @param calleeSize of the clones of callees
 * @param resolvedCalls the indirect calls that become direct
 */
public record Estimate(
    double savings, double work, long size, long calleeSize, long resolvedCalls) {}
