/**
 * Internal. Rewrites a linked program so that it derives only what the wanted relations can see:
 * first by slices of a partitioned input, and then by magic sets.
 */
@NullMarked
package org.philog.engine.demand;

import org.jspecify.annotations.NullMarked;
