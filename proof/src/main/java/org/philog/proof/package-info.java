/** Internal. Proves that one function refines another, or finds a counterexample. */
@NullMarked
package org.philog.proof;

import org.jspecify.annotations.NullMarked;
