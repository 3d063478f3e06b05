/** Turns the rows of the bug finders into what {@code philog scan} reports. */
@NullMarked
package org.philog.cli.findings;

import org.jspecify.annotations.NullMarked;
