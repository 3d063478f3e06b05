/** Writes results: rows in each format, SARIF, statistics and the schema. */
@NullMarked
package org.philog.cli.report;

import org.jspecify.annotations.NullMarked;
