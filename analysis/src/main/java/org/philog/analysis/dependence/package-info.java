/** Decides by integer arithmetic whether two accesses of a loop can touch the same byte. */
@NullMarked
package org.philog.analysis.dependence;

import org.jspecify.annotations.NullMarked;
