/**
 * Internal. Constant folding, as IEEE 754 and the LangRef define each operation. {@link
 * org.philog.ir.fold.ConstantFolder} is the entry point. Throughout, null means "does not fold".
 */
@NullMarked
package org.philog.ir.fold;

import org.jspecify.annotations.NullMarked;
