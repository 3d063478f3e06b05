/**
 * Internal. Makes a plan run: first in an interpreter, and as a JVM class once it has much work.
 * Storage and hashing stay in plain Java, which both call.
 */
@NullMarked
package org.philog.engine.compile;

import org.jspecify.annotations.NullMarked;
