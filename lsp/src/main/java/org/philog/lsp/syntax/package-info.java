/**
 * Internal. The statements of one file and the roles of its names, found without preprocessing, so
 * also in unfinished rules, in macros and in text that an {@code #if} leaves out.
 */
@NullMarked
package org.philog.lsp.syntax;

import org.jspecify.annotations.NullMarked;
