/**
 * Internal. Spells a module as the graph of {@code constants/graph.dl}. This only translates: the
 * rules find every bound.
 */
@NullMarked
package org.philog.extractor.values;

import org.jspecify.annotations.NullMarked;
