/**
 * Internal. Collections of 64-bit values, shaped for compiled joins. They know nothing of rules.
 */
@NullMarked
package org.philog.engine.store;

import org.jspecify.annotations.NullMarked;
