/** Internal. From the bytes of a rule file to statements. */
@NullMarked
package org.philog.engine.syntax;

import org.jspecify.annotations.NullMarked;
