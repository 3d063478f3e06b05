/** Internal. Algorithms on directed graphs, which other modules use too. */
@NullMarked
package org.philog.engine.graph;

import org.jspecify.annotations.NullMarked;
