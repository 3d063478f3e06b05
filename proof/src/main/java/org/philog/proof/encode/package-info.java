/** Internal. The meaning of LLVM IR as formulas, after the Language Reference. */
@NullMarked
package org.philog.proof.encode;

import org.jspecify.annotations.NullMarked;
