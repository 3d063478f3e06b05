/**
 * Internal. A relation while it is derived: its layout, its rounds, its constraints and its
 * statistics.
 */
@NullMarked
package org.philog.engine.table;

import org.jspecify.annotations.NullMarked;
