package org.philog.analysis.scev.arrays;

import java.util.List;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Unknown;

/**
 * A load or store read as {@code base[s0][s1]...}. The address always equals what the parts give;
 * that they are the dimensions which the programmer meant is a guess, unless {@code inBounds}.
 *
 * @param elementBytes the size of what is accessed
 * @param subscripts from the outermost dimension to the innermost
 * @param sizes of every dimension but the outermost, in elements
 * @param inBounds each subscript that has a size is proved to lie from 0 to below that size
 */
public record ArrayAccess(
    Unknown base, long elementBytes, List<Expr> subscripts, List<Expr> sizes, boolean inBounds) {}
