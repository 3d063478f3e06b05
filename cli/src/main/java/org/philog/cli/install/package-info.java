/** Internal. Prepares the jars and the class archive from which the launcher starts quickly. */
@NullMarked
package org.philog.cli.install;

import org.jspecify.annotations.NullMarked;
