/**
 * Internal. Turns a rule into nested loops, from the sizes and layouts that its tables have now.
 */
@NullMarked
package org.philog.engine.plan;

import org.jspecify.annotations.NullMarked;
