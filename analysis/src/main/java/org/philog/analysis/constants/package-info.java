/** Internal. The part of constant propagation that rules cannot do: writing addresses as IR. */
@NullMarked
package org.philog.analysis.constants;

import org.jspecify.annotations.NullMarked;
