/** The interface through which a policy chooses among rewrites that are already shown legal. */
@NullMarked
package org.philog.transforms.choice;

import org.jspecify.annotations.NullMarked;
