/** Internal. Reads a compiler's command line, as a build system wrote it. */
@NullMarked
package org.philog.frontend.command;

import org.jspecify.annotations.NullMarked;
