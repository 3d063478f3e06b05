/** Internal. File tests: modules whose comments say what rules and rewrites must give. */
@NullMarked
package org.philog.cli.filetest;

import org.jspecify.annotations.NullMarked;
