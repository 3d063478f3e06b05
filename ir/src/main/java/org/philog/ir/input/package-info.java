/** Turns files into modules: text IR directly, and bitcode, source and projects by LLVM's tools. */
@NullMarked
package org.philog.ir.input;

import org.jspecify.annotations.NullMarked;
