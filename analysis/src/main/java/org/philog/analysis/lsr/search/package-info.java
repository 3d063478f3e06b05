/** Internal. Formulae for each use of an induction value, and the search among them. */
@NullMarked
package org.philog.analysis.lsr.search;

import org.jspecify.annotations.NullMarked;
