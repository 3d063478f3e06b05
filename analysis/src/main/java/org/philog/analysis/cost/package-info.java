/** Internal. Estimates of what code costs, how often it runs, and what a clone of it would save. */
@NullMarked
package org.philog.analysis.cost;

import org.jspecify.annotations.NullMarked;
