/** Internal. The rewrite of loop strength reduction. */
@NullMarked
package org.philog.transforms.lsr;

import org.jspecify.annotations.NullMarked;
