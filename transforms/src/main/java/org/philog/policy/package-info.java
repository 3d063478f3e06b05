/**
 * The facts that a policy's rules match. A policy file imports this package. It is built with the
 * passes, which make these facts, and it holds nothing of Drools.
 */
@NullMarked
package org.philog.policy;

import org.jspecify.annotations.NullMarked;
