/** The pass that lets a policy choose what LLVM unrolls. */
@NullMarked
package org.philog.transforms.unroll;

import org.jspecify.annotations.NullMarked;
