/** Internal. The {@code sccp} pass. */
@NullMarked
package org.philog.transforms.sccp;

import org.jspecify.annotations.NullMarked;
