/** The pass that lets a policy choose what LLVM inlines. */
@NullMarked
package org.philog.transforms.inline;

import org.jspecify.annotations.NullMarked;
