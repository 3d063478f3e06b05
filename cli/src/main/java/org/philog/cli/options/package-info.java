/** Groups of options that several commands share. */
@NullMarked
package org.philog.cli.options;

import org.jspecify.annotations.NullMarked;
