/** Internal. A loop as strength reduction sees it: induction values, their uses, and prices. */
@NullMarked
package org.philog.analysis.lsr.model;

import org.jspecify.annotations.NullMarked;
