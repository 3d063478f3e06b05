/** Compiles, caches and runs policies written in Drools' rule language. */
@NullMarked
package org.philog.policy.drools;

import org.jspecify.annotations.NullMarked;
