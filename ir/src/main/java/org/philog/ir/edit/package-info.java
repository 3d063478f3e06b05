/** Edits that keep a function well formed, which the rewrites share. */
@NullMarked
package org.philog.ir.edit;

import org.jspecify.annotations.NullMarked;
