/** Internal. Runs LLVM's programs, and says where their results may be kept. */
@NullMarked
package org.philog.frontend.tool;

import org.jspecify.annotations.NullMarked;
