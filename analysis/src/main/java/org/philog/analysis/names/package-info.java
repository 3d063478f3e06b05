/** Internal. The names that globals have in C++ and Rust source. */
@NullMarked
package org.philog.analysis.names;

import org.jspecify.annotations.NullMarked;
