/** Passes that are written as rules: their edits are checked, and then made. */
@NullMarked
package org.philog.transforms.edits;

import org.jspecify.annotations.NullMarked;
