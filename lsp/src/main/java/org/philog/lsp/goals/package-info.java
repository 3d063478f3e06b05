/** Internal. Runs goals and counts rows, on a thread that nothing else waits for. */
@NullMarked
package org.philog.lsp.goals;

import org.jspecify.annotations.NullMarked;
