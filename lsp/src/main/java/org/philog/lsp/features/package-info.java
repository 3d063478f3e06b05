/** Internal. One class for each thing that an editor can ask. */
@NullMarked
package org.philog.lsp.features;

import org.jspecify.annotations.NullMarked;
