package org.philog.engine.explain;

/**
 * How much to explain.
 *
 * @param depth the levels of each tree
 * @param showsPrivate whether the library's private relations appear, or are folded away
 */
public record Extent(int answers, int depth, boolean showsPrivate) {}
