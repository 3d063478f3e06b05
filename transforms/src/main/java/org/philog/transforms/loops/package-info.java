/** The passes that put loops into a regular form: {@code loop-simplify} and {@code lcssa}. */
@NullMarked
package org.philog.transforms.loops;

import org.jspecify.annotations.NullMarked;
