/** Internal. From checked clauses to the rules that a back end runs. */
@NullMarked
package org.philog.engine.lower;

import org.jspecify.annotations.NullMarked;
