/** Addresses, read as subscripts of arrays. */
@NullMarked
package org.philog.analysis.scev.arrays;

import org.jspecify.annotations.NullMarked;
