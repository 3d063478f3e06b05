/** Internal. Fills the base relations from a module, each only when a goal needs it. */
@NullMarked
package org.philog.extractor;

import org.jspecify.annotations.NullMarked;
