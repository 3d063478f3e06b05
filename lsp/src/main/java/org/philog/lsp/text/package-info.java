/** Internal. Files as the editor holds them: their text, places in it, and their addresses. */
@NullMarked
package org.philog.lsp.text;

import org.jspecify.annotations.NullMarked;
