package org.philog.proof.encode;

import org.philog.proof.smt.Term;

/**
 * A condition under which the encoding is cautious rather than exact: it may give the source fewer
 * behaviours than it has, or the target more. A proof stands, but a counterexample may be false.
 *
 * @param subject what is not modelled exactly
 */
public record Doubt(Term condition, String subject) {}
