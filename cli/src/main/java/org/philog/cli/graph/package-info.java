/** Internal. Draws rows as DOT, as SVG through Graphviz, and as a page beside their IR. */
@NullMarked
package org.philog.cli.graph;

import org.jspecify.annotations.NullMarked;
