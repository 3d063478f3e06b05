/**
 * Internal. Turns users' files into modules: text IR directly, and bitcode, source and projects by
 * LLVM's tools.
 */
@NullMarked
package org.philog.frontend;

import org.jspecify.annotations.NullMarked;
