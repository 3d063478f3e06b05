/** The facts that a policy's rules match. A policy file imports this package. */
@NullMarked
package org.philog.policy;

import org.jspecify.annotations.NullMarked;
