/**
 * Internal. Says why a fact holds or does not, by running its rules backwards over a finished
 * database.
 */
@NullMarked
package org.philog.engine.explain;

import org.jspecify.annotations.NullMarked;
