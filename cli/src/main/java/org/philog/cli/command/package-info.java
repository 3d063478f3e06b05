/** One class for each command. */
@NullMarked
package org.philog.cli.command;

import org.jspecify.annotations.NullMarked;
