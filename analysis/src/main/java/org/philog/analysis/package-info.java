/**
 * philog's Java API. {@link org.philog.analysis.Analysis} answers questions about one module,
 * {@link org.philog.analysis.Analyzer} holds rules and settings for many, and a {@link
 * org.philog.analysis.Provider} computes relations in Java.
 */
@NullMarked
package org.philog.analysis;

import org.jspecify.annotations.NullMarked;
