/** Internal. Compiles Datalog in Soufflé's dialect, alone or against a library, and runs it. */
@NullMarked
package org.philog.engine;

import org.jspecify.annotations.NullMarked;
