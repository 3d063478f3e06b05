/**
 * Runs a goal or a rule file over a corpus of modules on Apache Spark. Start at {@link CorpusJob}.
 */
@NullMarked
package org.philog.spark;

import org.jspecify.annotations.NullMarked;
