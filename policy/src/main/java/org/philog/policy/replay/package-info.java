/** A policy that repeats the verdicts in a table. */
@NullMarked
package org.philog.policy.replay;

import org.jspecify.annotations.NullMarked;
