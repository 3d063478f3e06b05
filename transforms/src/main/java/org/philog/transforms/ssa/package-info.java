/** The {@code ssa} pass. */
@NullMarked
package org.philog.transforms.ssa;

import org.jspecify.annotations.NullMarked;
