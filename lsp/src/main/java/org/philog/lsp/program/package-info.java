/** Internal. Which files make a program, and each program as it was last checked. */
@NullMarked
package org.philog.lsp.program;

import org.jspecify.annotations.NullMarked;
