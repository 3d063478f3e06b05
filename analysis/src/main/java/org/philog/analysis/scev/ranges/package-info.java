/**
 * The second layer of scalar evolution: ranges, divisors, no-wrap flags and proofs under
 * conditions.
 */
@NullMarked
package org.philog.analysis.scev.ranges;

import org.jspecify.annotations.NullMarked;
