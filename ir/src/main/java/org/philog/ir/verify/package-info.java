/** Checks that a module is well formed. It accepts all that LLVM does, and checks less. */
@NullMarked
package org.philog.ir.verify;

import org.jspecify.annotations.NullMarked;
