/** The frame of the rewrites: passes, their table, and the pipeline that runs and verifies them. */
@NullMarked
package org.philog.transforms;

import org.jspecify.annotations.NullMarked;
