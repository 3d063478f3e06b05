/** Internal. The types and declarations of a checked program. */
@NullMarked
package org.philog.engine.schema;

import org.jspecify.annotations.NullMarked;
