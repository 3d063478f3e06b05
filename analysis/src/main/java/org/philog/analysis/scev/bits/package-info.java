/** Integers of a fixed bit width, comparisons of them, and ranges of them. */
@NullMarked
package org.philog.analysis.scev.bits;

import org.jspecify.annotations.NullMarked;
