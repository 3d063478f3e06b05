/** The standard streams: colour, progress, error messages and exit statuses. */
@NullMarked
package org.philog.cli.console;

import org.jspecify.annotations.NullMarked;
