/** Internal. The rule library's files, which are this package's resources. */
@NullMarked
package org.philog.rules;

import org.jspecify.annotations.NullMarked;
