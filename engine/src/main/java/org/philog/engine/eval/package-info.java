/** Internal. Evaluates a checked program on demand, one stratum at a time. */
@NullMarked
package org.philog.engine.eval;

import org.jspecify.annotations.NullMarked;
