/** Internal. The list of the library's providers. */
@NullMarked
package org.philog.analysis.builtin;

import org.jspecify.annotations.NullMarked;
