package org.philog.proof.smt;

/**
 * What a variable of a formula stands for.
 *
 * @param isUniversal whether the formula must hold for all its values, not just for one
 * @param isVolatile whether each use of a term takes a new copy of it, as with {@code undef}
 * @param origin a label that its copies keep; variables with one label are likely to correspond
 */
public record Variable(boolean isUniversal, boolean isVolatile, String origin) {}
