/** Declares a command's options, and reads a command line into them. */
@NullMarked
package org.philog.cli.arguments;

import org.jspecify.annotations.NullMarked;
