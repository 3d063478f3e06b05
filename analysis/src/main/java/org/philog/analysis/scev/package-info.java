/** Scalar evolution: how values change in loops, and how often loops run. */
@NullMarked
package org.philog.analysis.scev;

import org.jspecify.annotations.NullMarked;
