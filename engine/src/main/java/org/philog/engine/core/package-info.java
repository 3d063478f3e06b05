/**
 * Internal. Checked Datalog without sugar: what the front end makes and the planner reads.
 *
 * <p>Every value is 64 bits: a number, the bits of a double, a symbol's number, or a record's
 * number, which is 0 for {@code nil}. Types are gone, so each operator names what it works on.
 */
@NullMarked
package org.philog.engine.core;

import org.jspecify.annotations.NullMarked;
