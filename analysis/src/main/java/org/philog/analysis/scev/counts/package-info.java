/** The third layer of scalar evolution: how often loops run. */
@NullMarked
package org.philog.analysis.scev.counts;

import org.jspecify.annotations.NullMarked;
