/** Hints that LLVM's own passes follow. None of them can change what a program means. */
@NullMarked
package org.philog.transforms.hints;

import org.jspecify.annotations.NullMarked;
