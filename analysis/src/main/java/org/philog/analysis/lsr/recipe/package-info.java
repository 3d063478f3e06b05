/** Internal. Loop-invariant sums, and recipes that compute them safely ahead of a loop. */
@NullMarked
package org.philog.analysis.lsr.recipe;

import org.jspecify.annotations.NullMarked;
