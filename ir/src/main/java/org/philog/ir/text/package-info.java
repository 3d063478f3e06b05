/** Reads and prints the text IR of LLVM 14 to 22. */
@NullMarked
package org.philog.ir.text;

import org.jspecify.annotations.NullMarked;
