/** Internal. Gives what scalar evolution finds to the rules. */
@NullMarked
package org.philog.analysis.scev.relations;

import org.jspecify.annotations.NullMarked;
