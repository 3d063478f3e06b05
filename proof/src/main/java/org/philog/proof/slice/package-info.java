/**
 * Proofs of one replaced value, from the instructions that feed it and the facts that hold there.
 */
@NullMarked
package org.philog.proof.slice;

import org.jspecify.annotations.NullMarked;
