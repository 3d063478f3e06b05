/**
 * Internal. Loop strength reduction as an analysis: each loop's best solutions, and their
 * relations.
 */
@NullMarked
package org.philog.analysis.lsr;

import org.jspecify.annotations.NullMarked;
