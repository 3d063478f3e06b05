/** philog's passes inside a build: their places, their log, and the server that keeps them warm. */
@NullMarked
package org.philog.cli.cc;

import org.jspecify.annotations.NullMarked;
