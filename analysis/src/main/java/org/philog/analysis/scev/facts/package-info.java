/** Plain facts about comparisons and loops, which the other parts of scalar evolution exchange. */
@NullMarked
package org.philog.analysis.scev.facts;

import org.jspecify.annotations.NullMarked;
