/** Canonical, uniqued expressions over a function's integers and pointers, and their algebra. */
@NullMarked
package org.philog.analysis.scev.expr;

import org.jspecify.annotations.NullMarked;
