/** Internal. Runs passes under several policies, and sets the results side by side. */
@NullMarked
package org.philog.policy.compare;

import org.jspecify.annotations.NullMarked;
