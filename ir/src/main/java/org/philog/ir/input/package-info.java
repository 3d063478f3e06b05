/** Turns files into modules: text IR directly, bitcode and C or C++ through LLVM's tools. */
@NullMarked
package org.philog.ir.input;

import org.jspecify.annotations.NullMarked;
