/** Internal. The text of rule files, and errors that point into it. */
@NullMarked
package org.philog.engine.source;

import org.jspecify.annotations.NullMarked;
