/** The first layer of scalar evolution: the expression of each value. */
@NullMarked
package org.philog.analysis.scev.values;

import org.jspecify.annotations.NullMarked;
