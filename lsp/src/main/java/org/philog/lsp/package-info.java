/** Internal. The language server: the protocol, and which request goes where. */
@NullMarked
package org.philog.lsp;

import org.jspecify.annotations.NullMarked;
