/** Turns the terms that rules derive into instructions. */
@NullMarked
package org.philog.transforms.terms;

import org.jspecify.annotations.NullMarked;
