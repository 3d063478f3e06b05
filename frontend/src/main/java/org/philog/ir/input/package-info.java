/** The public way to load a module from a file. */
@NullMarked
package org.philog.ir.input;

import org.jspecify.annotations.NullMarked;
