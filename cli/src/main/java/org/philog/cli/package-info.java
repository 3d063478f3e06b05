/** Internal. The command line: each command parses its arguments, calls a module and prints. */
@NullMarked
package org.philog.cli;

import org.jspecify.annotations.NullMarked;
