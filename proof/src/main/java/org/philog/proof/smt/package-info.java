/** Internal. Formulas in SMT-LIB, and the solver's process. It knows nothing of LLVM. */
@NullMarked
package org.philog.proof.smt;

import org.jspecify.annotations.NullMarked;
