/**
 * Internal. Turns a plan into a JVM class. Storage and hashing stay in plain Java, which the class
 * calls.
 */
@NullMarked
package org.philog.engine.compile;

import org.jspecify.annotations.NullMarked;
