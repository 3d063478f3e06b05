/** Work on many modules: finding them, loading them, running in parallel and resuming. */
@NullMarked
package org.philog.cli.batch;

import org.jspecify.annotations.NullMarked;
