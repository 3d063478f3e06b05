/** Internal. What the 64 bits of a value stand for, and the functions over values. */
@NullMarked
package org.philog.engine.value;

import org.jspecify.annotations.NullMarked;
