/** What a processor can do and what it costs, as a target file describes it. */
@NullMarked
package org.philog.analysis.targets;

import org.jspecify.annotations.NullMarked;
