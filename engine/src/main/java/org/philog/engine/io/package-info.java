/** Internal. Rows to and from files, streams and databases. */
@NullMarked
package org.philog.engine.io;

import org.jspecify.annotations.NullMarked;
