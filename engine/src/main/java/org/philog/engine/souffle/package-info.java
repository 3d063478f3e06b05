/** Internal. Runs programs on a real Soufflé, as another process. */
@NullMarked
package org.philog.engine.souffle;

import org.jspecify.annotations.NullMarked;
