/** A function's dominator tree, loops and conditions, as the rules derived them. */
@NullMarked
package org.philog.analysis.scev.flow;

import org.jspecify.annotations.NullMarked;
