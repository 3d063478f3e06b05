/** Internal. Names, components, types and the scopes of variables. */
@NullMarked
package org.philog.engine.check;

import org.jspecify.annotations.NullMarked;
