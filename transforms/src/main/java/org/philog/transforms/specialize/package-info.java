/** Function specialization: clones of functions for constant arguments. */
@NullMarked
package org.philog.transforms.specialize;

import org.jspecify.annotations.NullMarked;
